//! What a step and the selection light up in a drawing.

use wavelens::Arrange;
use wavelens::view::{Drawing, EdgeKind, Evidence, Excerpt, InstrId, Mark, Role};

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
    pub shows_tag: bool,
    /// The other roles that a fold holds.
    pub further_tags: Vec<(Role, String)>,
    pub group: Option<u32>,
    pub is_in_strong_group: bool,
    pub is_selected: bool,
}

/// Two nodes whose relation decides the step.
#[derive(Clone, Debug, PartialEq)]
pub struct LitLink {
    pub ends: (usize, usize),
    /// The edge between them, or the two on either side of a wait. There is none if other edges imply it.
    pub edges: Vec<usize>,
    pub label: String,
    pub is_refusal: bool,
}

/// The most telling first.
const ROLES: [Role; 6] = [Role::Refused, Role::Culprit, Role::Changed, Role::Current, Role::Candidate, Role::Context];

impl NodeLight {
    /// A fold takes the colour of the most telling of its members' roles, and has a tag for each.
    fn mark(&mut self, marks: &[&Mark], is_fold: bool) {
        for role in ROLES {
            let mut labels = marks.iter().filter(|mark| mark.role == role).map(|mark| &mark.label);
            let Some(first) = labels.next() else { continue };
            let others = if labels.clone().all(|label| label == first) { "" } else { ", …" };
            let tag = match 1 + labels.filter(|&label| label == first).count() {
                _ if !is_fold || first.is_empty() => first.clone(),
                1 => format!("inside: {first}{others}"),
                times => format!("{times} × {first}{others}"),
            };
            if self.role.is_none() {
                (self.role, self.tag, self.shows_tag) = (Some(role), tag, role != Role::Context);
            } else if role != Role::Context && !tag.is_empty() {
                self.further_tags.push((role, tag));
            }
        }
    }
}

impl Lighting {
    /// Takes roles and groups from the evidence.
    pub fn of(excerpt: &Excerpt, evidence: Option<&Evidence>, selected: Option<InstrId>, focus: &[InstrId]) -> Self {
        let (drawing, place) = (&excerpt.drawing, |&id: &InstrId| excerpt.home(id));
        let mut lighting = Self {
            nodes: vec![NodeLight::default(); drawing.nodes.len()],
            links: Vec::new(),
            focus: focus.iter().filter_map(place).collect(),
        };
        if let Some(node) = selected.as_ref().and_then(place) {
            lighting.nodes[node].is_selected = true;
        }
        let Some(evidence) = evidence else { return lighting };

        // As in the listing, an instruction shows its first mark.
        let mut held: Vec<Vec<&Mark>> = vec![Vec::new(); drawing.nodes.len()];
        for (node, mark) in evidence.marks.iter().filter_map(|mark| Some((place(&mark.instr)?, mark))) {
            if held[node].iter().all(|earlier| earlier.instr != mark.instr) {
                held[node].push(mark);
            }
        }
        for ((light, marks), detail) in lighting.nodes.iter_mut().zip(&held).zip(&excerpt.details) {
            light.mark(marks, detail.fold.is_some());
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
        // On a time axis, a line of its own would run through the nodes between.
        lighting.links.retain(|link| excerpt.ticks.is_empty() || !link.edges.is_empty());
        lighting
    }

    /// In a pass's own diagram, each node brings its role and group.
    pub fn of_diagram(excerpt: &Excerpt, evidence: Option<&Evidence>, selected: Option<InstrId>) -> Self {
        let mut lighting = Self::of(excerpt, evidence, selected, &[]);
        for (index, (light, placed)) in lighting.nodes.iter_mut().zip(&excerpt.drawing.nodes).enumerate() {
            if light.role != placed.node.role {
                (light.role, light.tag) = (placed.node.role, placed.node.role.map_or("", role_class).into());
            }
            (light.group, light.shows_tag) = (placed.node.group, light.role.is_some_and(|role| role != Role::Context));
            if light.shows_tag {
                lighting.focus.push(index);
            }
        }
        lighting.focus.arrange_by_key(|&node| lighting.nodes[node].role == Some(Role::Candidate));
        lighting.links.retain(|link| !link.edges.is_empty());
        lighting
    }

    fn link(&mut self, drawing: &Drawing, (a, b): (usize, usize), label: &str) {
        let ends = if drawing.nodes[a].centre.y <= drawing.nodes[b].centre.y { (a, b) } else { (b, a) };
        if a == b || self.links.iter().any(|link| link.ends == ends) {
            return;
        }
        let all = || drawing.edges.iter().map(|routed| &routed.edge).enumerate();
        let find = |ends| all().find(|(_, edge)| (edge.from as usize, edge.to as usize) == ends).map(|found| found.0);
        let edge = find(ends);
        let by_way_of_wait = || {
            let mut last =
                all().filter(|(_, it)| it.to as usize == ends.1 && matches!(it.kind, EdgeKind::Wait | EdgeKind::Path));
            last.find_map(|(second, edge)| Some(vec![find((ends.0, edge.from as usize))?, second]))
        };
        let edges = edge.map(|edge| vec![edge]).or_else(by_way_of_wait).unwrap_or_default();
        // An edge's own label says more than a link's, unless it is another reason that joins the two.
        let own = edge.map(|edge| drawing.edges[edge].edge.label.as_str()).filter(|own| own.contains(label));
        let is_refusal = [a, b].iter().any(|&node| self.nodes[node].role == Some(Role::Refused));
        self.links.push(LitLink { ends, edges, label: own.unwrap_or(label).into(), is_refusal });
    }
}
