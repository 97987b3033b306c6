//! Where the time goes: the blocks within their loops and branches, folded so that the costly ones show.

use super::timed::Timed;
use crate::compilers::aco::cycles::bound;
use crate::compilers::aco::cycles::nesting::RegionKind;
use crate::engine::run::Session;
use crate::explain::survey;
use crate::ir::{BlockId, Flow};
use crate::view::{Time, TimeRow, TimeRowKind};

/// What takes less of the time than this is folded, together with its like neighbours until they take `RUN_SHARE`.
const OPEN_SHARE: f64 = 0.02;
const RUN_SHARE: f64 = 0.05;
/// A program of up to so many blocks is shown whole.
const FEW_BLOCKS: usize = 12;
/// What lies deeper stays folded.
const DEEPEST: u32 = 40;

#[derive(Clone, Copy)]
enum Member {
    Block(BlockId),
    Region(usize),
}

#[derive(Clone, Copy, Default)]
struct Sum {
    time: Time,
    instrs: usize,
    blocks: usize,
    /// In the order of the listing.
    ends: Option<[BlockId; 2]>,
}

impl Sum {
    fn add(&mut self, other: Self) {
        self.time += other.time;
        (self.instrs, self.blocks) = (self.instrs + other.instrs, self.blocks + other.blocks);
        let both = self.ends.zip(other.ends).map(|(a, b)| [a[0].min(b[0]), a[1].max(b[1])]);
        self.ends = both.or(self.ends).or(other.ends);
    }
}

struct Map<'a> {
    timed: &'a Timed<'a>,
    flow: Flow,
    /// By region, and last for the top level.
    members: Vec<Vec<Member>>,
    sums: Vec<Sum>,
    toggled: &'a [u32],
    rows: Vec<TimeRow>,
}

impl Session {
    /// `toggled` are the folds that the user has opened or closed.
    #[doc(hidden)]
    #[inline(never)]
    pub fn time_map(&self, toggled: &[u32]) -> Vec<TimeRow> {
        let Some(timed) = Timed::of(self) else { return Vec::new() };
        let mut map = Map::new(&timed, toggled);
        map.add_members(map.top(), 0);
        map.rows
    }

    /// Each block of the finished code by its name, with the loops around it and its share of the time in words.
    #[doc(hidden)]
    #[inline(never)]
    pub fn block_shares(&self) -> Vec<(String, String)> {
        let Some(timed) = Timed::of(self) else { return Vec::new() };
        let total = timed.time().total;
        let describe = |block: BlockId| {
            let loops = timed.setting.nesting.loops_around(timed.program[block].number).count();
            (timed.program[block].name(), survey::whereabouts(loops, timed.time_of(block).total / total.max(1.0)))
        };
        timed.program.block_ids().map(describe).collect()
    }
}

impl<'a> Map<'a> {
    fn new(timed: &'a Timed, toggled: &'a [u32]) -> Self {
        let (program, regions) = (timed.program, &timed.setting.nesting.regions);
        let (top, flow) = (regions.all.len(), Flow::of(program));
        let mut map = Self {
            timed,
            flow,
            members: vec![Vec::new(); top + 1],
            sums: vec![Sum::default(); top + 1],
            toggled,
            rows: Vec::new(),
        };
        // Each region is listed where its first block is. `met` has each after the one around it.
        let mut met = Vec::new();
        for block in program.block_ids().filter(|&block| !program[block].instrs.is_empty()) {
            let (mut member, known) = (Member::Block(block), met.len());
            for region in regions.around(program[block].number).chain([top]) {
                map.members[region].push(member);
                if map.members[region].len() > 1 {
                    break;
                }
                member = Member::Region(region);
                met.push(region);
            }
            met[known..].reverse();
        }
        for &region in met.iter().rev() {
            map.sums[region] = map.sum_of(&map.members[region]);
        }
        map
    }

    fn top(&self) -> usize {
        self.members.len() - 1
    }

    fn sum_of(&self, members: &[Member]) -> Sum {
        let mut sum = Sum::default();
        for &member in members {
            sum.add(match member {
                Member::Region(region) => self.sums[region],
                Member::Block(block) => {
                    let instrs = self.timed.program[block].instrs.len();
                    Sum { time: self.timed.time_of(block), instrs, blocks: 1, ends: Some([block; 2]) }
                }
            });
        }
        sum
    }

    fn share(&self, sum: Sum) -> f64 {
        sum.time.total / self.sums[self.top()].time.total.max(f64::MIN_POSITIVE)
    }

    /// A loop whose trip count the user has set stays in view, however little it then takes.
    fn is_small(&self, member: Member) -> bool {
        let is_set = matches!(member, Member::Region(region) if self.timed.setting.nesting.has_own_trips(region));
        self.sums[self.top()].blocks > FEW_BLOCKS && !is_set && self.share(self.sum_of(&[member])) < OPEN_SHARE
    }

    fn add_members(&mut self, region: usize, depth: u32) {
        let members = std::mem::take(&mut self.members[region]);
        let mut rest = &members[..];
        while !rest.is_empty() {
            let mut share = 0.0;
            let fits = |&&member: &&Member| {
                let had_room = share < RUN_SHARE;
                share += self.share(self.sum_of(&[member]));
                had_room && self.is_small(member)
            };
            let (run, after) = rest.split_at(rest.iter().take_while(fits).count().max(1));
            match run {
                &[member] => self.add_member(member, depth),
                _ => self.add_run(run, depth),
            }
            rest = after;
        }
    }

    fn add_run(&mut self, run: &[Member], depth: u32) {
        let sum = self.sum_of(run);
        let key = match run[0] {
            Member::Block(block) => 3 * block.0,
            Member::Region(region) => 3 * region as u32 + 1,
        };
        let is_open = self.toggled.contains(&key);
        self.push(
            depth,
            TimeRowKind::Run,
            self.range(sum),
            survey::extent(sum.blocks, sum.instrs),
            sum,
            Some((key, is_open)),
        );
        if is_open {
            run.iter().for_each(|&member| self.add_member(member, depth + 1));
        }
    }

    fn add_member(&mut self, member: Member, depth: u32) {
        let (Timed { program, setting, played, .. }, sum) = (self.timed, self.sum_of(&[member]));
        let region = match member {
            Member::Region(region) => region,
            Member::Block(block) => {
                let time = &played[block.index()];
                let costliest = time.instrs.iter().rev().max_by_key(|instr| instr.clk());
                let place = costliest.and_then(|instr| self.timed.spot(instr.instr));
                let kind =
                    TimeRowKind::Block { place, bound: survey::bound_in_short(&bound::of(program, block, setting)) };
                return self.push(depth, kind, program[block].name(), survey::block(sum.instrs, time), sum, None);
            }
        };
        let (nesting, key) = (&setting.nesting, 3 * region as u32 + 2);
        let own = nesting.regions.all[region];
        let is_open = depth < DEEPEST && self.is_small(member) == self.toggled.contains(&key);
        let (kind, detail) = match self.flow.block_numbered(own.entry).filter(|_| own.kind == RegionKind::Loop) {
            Some(entry) => {
                let (trips, is_users) = (nesting.trips(region), nesting.has_own_trips(region));
                let per_trip = sum.time.total / nesting.weight_in(Some(region));
                (TimeRowKind::Loop { entry: program[entry].name(), trips, is_users }, survey::trip(per_trip))
            }
            None => (TimeRowKind::Branch, survey::odds(own.kind).into()),
        };
        let title = survey::region(own.kind, (!is_open).then(|| self.range(sum)));
        self.push(depth, kind, title, detail, sum, Some((key, is_open)));
        if is_open {
            self.add_members(region, depth + 1);
        }
    }

    fn range(&self, sum: Sum) -> String {
        let [first, last] = sum.ends.unwrap_or_default().map(|block| self.timed.program[block].name());
        if first == last { first } else { format!("{first} – {last}") }
    }

    fn push(
        &mut self,
        depth: u32,
        kind: TimeRowKind,
        title: String,
        detail: String,
        sum: Sum,
        fold: Option<(u32, bool)>,
    ) {
        self.rows.push(TimeRow { depth, kind, title, detail, time: sum.time, share: self.share(sum), fold });
    }
}
