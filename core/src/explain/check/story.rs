//! What the instructions of a need do to each other.

use super::{Checked, dispute, ordering};
use crate::analysis::memory_events::largest_count;
use crate::check::code::{Cause, Doubt, Field, Hold, Need, Path, Subject};
use crate::explain::{code, count, list, prose, rule_link};
use crate::ir::{Class, Dialect, InstrId};
use crate::rules::WaitRule;
use crate::rules::hazards::{Backing, Hazard, Kind, Measure, Meeting, Staged, Window};
use crate::target::Gpu;
use crate::view::{Part, Prose};

/// What the source, the others and the trigger do. `@` stands for the subject.
type Verbs = (&'static str, &'static [&'static str], &'static str);

impl Checked<'_> {
    /// Each instruction with what it does, in the order in which they run.
    fn roles(&self, need: &Need) -> Vec<(InstrId, String)> {
        if let Cause::Wait(rule) = need.cause
            && let Some(roles) = self.ordering_roles(rule, need)
        {
            return roles;
        }
        let it = match need.subject {
            Subject::Registers(regs) if self.program.dialect == Dialect::Assembly => regs.to_string().replace('-', ":"),
            Subject::Registers(regs) => regs.to_string(),
            Subject::Storage(class) => class.to_string(),
            Subject::Nothing => String::new(),
        };
        let (first, middle, last) = match need.cause {
            Cause::Wait(rule) => self.wait_verbs(rule, need),
            Cause::Hazard(rule) if rule.row().window == Window::Clause => self.clause_verbs(rule.row(), need),
            Cause::Hazard(rule) => hazard_verbs(rule.row(), need),
        };
        let mut roles: Vec<(InstrId, &str)> = need.others.into_iter().flatten().zip(middle.iter().copied()).collect();
        let read_comes_first = matches!(need.cause, Cause::Hazard(rule) if matches!(rule.row().kind, Kind::Staged(Staged::MaskWrite(_) | Staged::SgprRead(_))));
        if !first.is_empty() {
            roles.insert(if read_comes_first { roles.len() } else { 0 }, (need.source, first));
        }
        roles.push((need.trigger, last));
        let memory = |id: InstrId| if self.program[id].is_ds() { "LDS" } else { "vector memory" };
        let filled = |(id, verb): (InstrId, &str)| {
            (
                id,
                verb.replace('@', &format!("`{it}`"))
                    .replace("{memory}", memory(id))
                    .replace("{passes}", &self.passes(id)),
            )
        };
        roles.into_iter().map(filled).collect()
    }

    /// More than one only for a generic target.
    fn chips(&self) -> impl Iterator<Item = &'static Gpu> {
        [self.target.gpu].into_iter().chain(self.target.other_members().map(|member| member.gpu))
    }

    /// For a generic target, the most on any of its chips.
    fn passes(&self, id: InstrId) -> String {
        let passes = self.chips().filter_map(|gpu| Some(self.program[id].matrix(gpu)?.passes)).max();
        passes.map(|passes| format!("{passes} passes")).unwrap_or_default()
    }

    /// One access alone can be both sides of a clash.
    fn clause_verbs(&self, row: &Hazard, need: &Need) -> Verbs {
        const LOADS: &str = "is a load in a clause that may be replayed";
        let Subject::Registers(regs) = need.subject else {
            return (LOADS, &[], "would join that clause and write to memory");
        };
        let uses = |id: InstrId| self.program[id].places().any(|place| place.reg.is_some_and(|it| it.overlaps(regs)));
        match (uses(need.source), uses(need.trigger)) {
            (false, _) => (LOADS, &[], "would join that clause and overwrite its own input @"),
            (_, false) => ("overwrites its own input @", &[], "would form a clause with it that may be replayed"),
            _ => hazard_verbs(row, need),
        }
    }

    fn wait_verbs(&self, rule: WaitRule, need: &Need) -> Verbs {
        let loads = |regs| self.program[need.source].definition_regs().any(|result| result.overlaps(regs));
        match (rule, need.subject) {
            (WaitRule::Read | WaitRule::Overwrite, _) if self.program[need.source].class() == Class::Barrier => (
                "gets its answer in @ some time later",
                &[],
                if rule == WaitRule::Read { "reads @" } else { "overwrites @" },
            ),
            (WaitRule::Read, _) => ("starts to load @", &[], "reads @"),
            (WaitRule::Overwrite, Subject::Registers(regs)) if loads(regs) => ("starts to load @", &[], "overwrites @"),
            (WaitRule::Overwrite, _) => ("reads @ some time after it issues", &[], "overwrites @"),
            (WaitRule::Dealloc, _) => ("accesses scratch memory", &[], "frees that memory"),
            (WaitRule::Interlock, _) => ("accesses memory", &[], "lets the next wave into the ordered section"),
            (WaitRule::BarrierSamePath, _) => {
                ("accesses @ memory", &["orders that memory"], "must not run before the access has left the wave")
            }
            (WaitRule::Jump, _) => ("starts an operation", &[], "leaves for code that cannot know of it"),
            (WaitRule::ScalarWriteback, _) => ("starts an operation", &[], "flushes the scalar cache"),
            (WaitRule::ScalarStore, _) => ("stores to memory", &[], "could overtake the store"),
            _ if need.others[0].is_none_or(|fence| fence == need.trigger) => {
                ("accesses @ memory", &[], "must come after that access")
            }
            _ => ("accesses @ memory", &["orders that memory"], "comes after it"),
        }
    }

    pub(super) fn parts(&self, need: &Need) -> Vec<Part> {
        self.roles(need)
            .into_iter()
            .map(|(id, verb)| Part { line: self.line(id), label: verb.into(), origin: self.origin(id) })
            .collect()
    }

    /// The instructions of its story.
    pub(super) fn cast(&self, need: &Need) -> Vec<InstrId> {
        self.roles(need).into_iter().map(|(id, _)| id).collect()
    }

    /// One sentence.
    pub(super) fn story(&self, need: &Need) -> Prose {
        prose![list(self.roles(need).into_iter().map(|(id, verb)| prose![self.name(id), " ", verb])), "."]
    }

    /// Why the need has this amount, where there is more to say than the story does.
    pub(super) fn measure(&self, need: &Need) -> Option<Prose> {
        let (Hold { field, amount }, distance) = (need.hold, need.distance);
        let between = |noun| match distance {
            0 => format!("No {noun} lies between the two"),
            1 => format!("1 {noun} lies between the two"),
            _ => format!("{distance} {noun}s lie between the two"),
        };
        let words = match need.cause {
            Cause::Wait(WaitRule::Read | WaitRule::Overwrite | WaitRule::Barrier | WaitRule::Acquire) => match amount {
                0 if self.program[need.source].is_smem() => {
                    "Scalar loads finish in any order, so the count is 0.".into()
                }
                0 if distance > 0 && matches!(need.doubt, Some(Doubt::FlatAddress(_))) => {
                    format!(
                        "The count would be {distance}, but a `flat_` load is unfinished and may finish out of order."
                    )
                }
                0 if distance > 0 => {
                    "A `flat_` load is unfinished and may finish out of order, so the count is 0.".into()
                }
                0 => return None,
                _ if matches!(field, Field::Counter(counter) if amount == largest_count(counter, self.target.generation())) =>
                {
                    format!(
                        "At least {amount} operations of its kind started after it, and no larger count can be waited for."
                    )
                }
                _ => format!(
                    "The count is {amount} because {} of its kind started after it.",
                    count(amount, "operation")
                ),
            },
            Cause::Wait(rule) => self.consequence(rule, need)?.into(),
            Cause::Hazard(rule) if matches!(rule.row().kind, Kind::Lock) => {
                return super::locks::measure(need, self.program[need.source].is_smem());
            }
            Cause::Hazard(rule) => match rule.row().window {
                _ if rule.row().backing == Backing::WindowUnknown => format!("{}.", between("VALU")),
                Window::Counted(Measure::Valus, _) if matches!(rule.row().kind, Kind::Spaced) => {
                    let (first, second) = (&self.program[need.source], &self.program[need.trigger]);
                    let required = rule.row().spacings[0].wait_states(Meeting { gpu: self.target.gpu, first, second });
                    format!(
                        "The two must be at least {} apart. A `v_nop` counts, and an `s_nop` does not.",
                        count(required, "VALU")
                    )
                }
                Window::Valus { valus, .. } => format!("{}; {valus} would be enough.", between("VALU")),
                Window::Counted(Measure::Salus, _) if distance > 0 => {
                    let verb = if distance == 1 { "lies" } else { "lie" };
                    format!("Only {} {verb} between the write and the read.", count(distance, "SALU"))
                }
                _ if amount > 0 && matches!(rule.row().kind, Kind::Staged(Staged::LdsDirectAfterValu)) => {
                    format!("{}, and may stay unfinished.", between("VALU"))
                }
                _ if self.target.gpu.cdna().is_some() && !rule.row().spacings.is_empty() => {
                    self.spacing(rule.row(), need)
                }
                _ if field == Field::WaitStates && distance > 0 => {
                    format!("Without it, only {}.", between("wait state"))
                }
                _ => return None,
            },
        };
        Some(words.into())
    }

    /// How many wait states a pair needs in all, and how many the instructions between them supply.
    fn spacing(&self, row: &Hazard, need: &Need) -> String {
        let (distance, required) = (need.distance, need.distance + need.hold.amount);
        let (first, second) = (&self.program[need.source], &self.program[need.trigger]);
        let asks_it = |&gpu: &&Gpu| {
            row.spacings.iter().any(|it| it.is_on(gpu) && it.wait_states(Meeting { gpu, first, second }) == required)
        };
        let chip = self.chips().find(asks_it).unwrap_or(self.target.gpu).name;
        let generic = self.target.generic.map(|it| format!(", which {} covers", it.name)).unwrap_or_default();
        let supplied = if distance == 0 {
            String::new()
        } else {
            format!(" The other instructions between them supply {distance} of those.")
        };
        format!("On {chip}{generic}, the two must be at least {} apart.{supplied}", count(required, "wait state"))
    }

    pub(super) fn doubt(&self, doubt: Doubt) -> Prose {
        match doubt {
            Doubt::DualIssue => {
                "LLVM adds a `v_nop` before any other VALU that does this, but does not look at the results of a \
                dual-issue pair. That is probably an oversight, like an earlier one after matrix multiplications."
                    .into()
            }
            Doubt::Lock(doubt) => self.lock_doubt(doubt),
            Doubt::Lanes(at) => prose![
                "This is safe if the two run in different lanes, as the two sides of an `if` do when the lanes disagree. ",
                self.name(at),
                " may switch to other lanes between them, but the text does not show that it always does."
            ],
            Doubt::Alignment => {
                "As the code stands, the `s_nop`s that a directive such as `.p2align` puts between the two \
                seem to be enough. But their number is an estimate, and any change to the code before them changes it."
                    .into()
            }
            Doubt::FlatAddress(at) => prose![
                "This matters only if the address of ",
                self.name(at),
                " can lie in LDS, which the text does not show."
            ],
            Doubt::UnseenBarrier => "This matters only if the access belongs to the ordered section. The barrier that \
                ends the section is not in the text."
                .into(),
            Doubt::Unread(at) => format!(
                "Line {} lies between them and was not understood. It may be the wait that seems to be \
                    missing.",
                self.line(at)
            )
            .into(),
            Doubt::EarlierCode => "This matters only if a VALU has read that SGPR pair before, which code outside the \
                text may have done."
                .into(),
            Doubt::LaterCode => "Whether this matters depends on the code that is jumped to or called.".into(),
            Doubt::Memory(doubt) => ordering::doubt(doubt).into(),
            Doubt::Branches(one, other) => prose![
                "This path may be one that no wave takes: ",
                self.name(one),
                " and ",
                self.name(other),
                " depend on the same SGPR, in a way that is not worked out (",
                rule_link(WaitRule::PathDoubt.rule()),
                ")."
            ],
            Doubt::Entry => "What ran before is not in the text, so this is a precaution.".into(),
            Doubt::WindowUnknown => "It is not published how soon after the write the read must come to go wrong. \
                ACO and LLVM have both \
                stopped forming such pairs, and splitting this one would do instead of a wait."
                .into(),
            Doubt::Disputed(dispute) => dispute::sentence(dispute).into(),
            Doubt::LongRun => {
                "More accesses lie between the two than LLVM looks back over. How long a run the hardware \
                replays as one is not published."
                    .into()
            }
            Doubt::LastVgpr => {
                "This matters only if the wave has no VGPR above that one, and the code uses none. To be \
                safe, keep the amount in another register, or give the kernel more VGPRs."
                    .into()
            }
            Doubt::SearchOrder => {
                "On this path a transcendental is unfinished too, and may finish out of order. ACO can overlook that \
                    once it has found a count to wait for on another path, so this is not a proven bug."
                    .into()
            }
        }
    }

    pub(super) fn legs(&self, path: &Path) -> Vec<(u32, u32)> {
        path.legs.iter().map(|leg| (self.outermost_line(leg.first), self.outermost_line(leg.last))).collect()
    }

    /// Nothing, if the path runs straight down the listing.
    pub(super) fn route(&self, path: &Path) -> Option<Prose> {
        let legs = self.legs(path);
        let lines =
            |&(first, last): &(u32, u32)| if first == last { first.to_string() } else { format!("{first}–{last}") };
        let mut steps: Vec<String> = legs.iter().map(lines).collect();
        if path.shortened && !steps.is_empty() {
            steps.insert(1, "…".into());
        }
        (steps.len() > 1).then(|| format!("The path, by lines: {}. Each arrow is a jump.", steps.join(" → ")).into())
    }

    /// As it would be written inside a wait: `vmcnt(0)`.
    pub(super) fn hold(&self, hold: Hold) -> Prose {
        match hold.field {
            Field::Counter(counter) => {
                code(format!("{}({})", counter.name(self.target.generation()), hold.amount)).into()
            }
            Field::Depctr(field) => code(format!("{}({})", field.name(), hold.amount)).into(),
            Field::WaitStates => count(hold.amount, "wait state").into(),
            Field::Separator if hold.amount > 1 => count(hold.amount, "VALU").into(),
            Field::Separator => "an ALU instruction".into(),
            Field::Priority => "a change of priority".into(),
        }
    }
}

fn hazard_verbs(row: &Hazard, need: &Need) -> Verbs {
    let [first, last] = row.verbs;
    if let Some(alone) = row.on_entry.filter(|_| need.doubt == Some(Doubt::Entry)) {
        return ("", &[], alone);
    }
    if matches!(row.kind, Kind::Staged(Staged::SgprRead(_))) && need.others[0] == Some(need.trigger) {
        return (first, &["reads @ on one round of the loop"], "reads it again on the next");
    }
    (first, row.other_verbs, last)
}
