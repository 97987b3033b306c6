//! What a step and the selection light up in a drawing.

use std::collections::HashMap;

use wavelens::Arrange;
use wavelens::view::{Drawing, Evidence, InstrId, Role};

use crate::widgets::role_class;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lighting {
    /// One for each node of the drawing.
    pub nodes: Vec<NodeLight>,
    pub links: Vec<LitLink>,
    /// The nodes to keep in sight, the most important first.
    pub focus: Vec<usize>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct NodeLight {
    pub role: Option<Role>,
    /// The role in a word or two.
    pub tag: String,
    pub group: Option<u32>,
    pub is_in_strong_group: bool,
    pub is_selected: bool,
}

/// Two nodes whose relation decides the step.
#[derive(Clone, Debug, PartialEq)]
pub struct LitLink {
    pub ends: (usize, usize),
    /// The edge between them. There is none if other edges imply it, or if the relation is no dependency.
    pub edge: Option<usize>,
    pub label: String,
    pub is_refusal: bool,
}

impl Lighting {
    /// Takes roles and groups from the evidence.
    pub fn of(drawing: &Drawing, evidence: Option<&Evidence>, selected: Option<InstrId>, focus: &[InstrId]) -> Self {
        let instrs = drawing.nodes.iter().enumerate().filter_map(|(node, placed)| Some((placed.node.instr?, node)));
        let places: HashMap<InstrId, usize> = instrs.collect();
        let place = |id: &InstrId| places.get(id).copied();
        let mut lighting = Self {
            nodes: vec![NodeLight::default(); drawing.nodes.len()],
            links: Vec::new(),
            focus: focus.iter().filter_map(place).collect(),
        };
        if let Some(node) = selected.as_ref().and_then(place) {
            lighting.nodes[node].is_selected = true;
        }
        let Some(evidence) = evidence else { return lighting };

        for (node, mark) in evidence.marks.iter().rev().filter_map(|mark| Some((place(&mark.instr)?, mark))) {
            (lighting.nodes[node].role, lighting.nodes[node].tag) = (Some(mark.role), mark.label.clone());
        }
        for group in &evidence.groups {
            for node in group.members.iter().filter_map(place) {
                let light = &mut lighting.nodes[node];
                (light.group, light.is_in_strong_group) = (Some(group.number), group.strong);
            }
        }
        for link in &evidence.links {
            place(&link.from)
                .zip(place(&link.to))
                .into_iter()
                .for_each(|ends| lighting.link(drawing, ends, &link.label));
        }
        let playing = |role| lighting.nodes.iter().position(|light| light.role == Some(role));
        if let Some(ends) = playing(Role::Culprit).zip(playing(Role::Refused)).filter(|_| evidence.links.is_empty()) {
            lighting.link(drawing, ends, "");
        }
        lighting
    }

    /// In a pass's own diagram, each node brings its role and group.
    pub fn of_diagram(drawing: &Drawing, evidence: Option<&Evidence>, selected: Option<InstrId>) -> Self {
        let mut lighting = Self::of(drawing, evidence, selected, &[]);
        for (index, (light, placed)) in lighting.nodes.iter_mut().zip(&drawing.nodes).enumerate() {
            if light.role != placed.node.role {
                (light.role, light.tag) = (placed.node.role, placed.node.role.map_or("", role_class).into());
            }
            light.group = placed.node.group;
            if light.role.is_some_and(|role| role != Role::Context) {
                lighting.focus.push(index);
            }
        }
        lighting.focus.arrange_by_key(|&node| lighting.nodes[node].role == Some(Role::Candidate));
        lighting.links.retain(|link| link.edge.is_some());
        lighting
    }

    fn link(&mut self, drawing: &Drawing, (a, b): (usize, usize), label: &str) {
        let ends = if drawing.nodes[a].centre.y <= drawing.nodes[b].centre.y { (a, b) } else { (b, a) };
        if a == b || self.links.iter().any(|link| link.ends == ends) {
            return;
        }
        let mut edges = drawing.edges.iter().map(|routed| &routed.edge);
        let edge = edges.position(|edge| (edge.from as usize, edge.to as usize) == ends);
        // An edge's own label says more than a link's, unless it is another reason that joins the two.
        let own = edge.map(|edge| drawing.edges[edge].edge.label.as_str()).filter(|own| own.contains(label));
        let is_refusal = [a, b].iter().any(|&node| self.nodes[node].role == Some(Role::Refused));
        self.links.push(LitLink { ends, edge, label: own.unwrap_or(label).into(), is_refusal });
    }
}
