//! Gives each value one home for its whole life.
//!
//! In SSA a definition comes before its uses, so on entering a block everything live has a home already, and one walk
//! in listing order is enough. Scalars are live along the wave's edges and VGPRs along a lane's, as `Liveness` has it.

use fixedbitset::FixedBitSet;
use smallvec::SmallVec;

use super::copies::{self, Piece};
use super::fixed::Fixed;
use crate::analysis::liveness;
use crate::compilers::aco::liveness::{Liveness, reads};
use crate::ir::{Bank, BlockId, Instr, Operand, Place, Program, Reg, RegClass, RegRange, Temp};
use crate::target::{Generation, Target};
use crate::trace::GaveUp;
use crate::trace::allocate::{Choice, Home};

pub struct Registers {
    homes: Vec<Option<Home>>,
    /// Every register that is reserved, or a home at any time.
    spoken_for: FixedBitSet,
}

impl Registers {
    pub fn home(&self, temp: Temp) -> Option<Home> {
        self.homes[temp.index()]
    }

    /// The home of a value, or the register itself where there is no value. A narrow value is in the lowest bytes.
    pub fn of(&self, place: Place) -> Option<RegRange> {
        let Some(temp) = place.temp else { return place.reg };
        let bits = (!place.class.bytes.is_multiple_of(4)).then_some((0, place.class.bytes * 8));
        Some(RegRange { first: self.home(temp)?.reg.first, count: place.class.dwords().max(1), bits })
    }

    /// The operand as it is found in its home, whatever register it is fixed to.
    pub fn at_home(&self, operand: &Operand) -> Operand {
        match operand.place() {
            Some(place) => Operand::reading(Place { reg: self.of(place), ..place }),
            None => operand.clone(),
        }
    }

    /// Registers that nothing else ever uses.
    pub fn take_spare(&mut self, class: RegClass) -> Result<RegRange, GaveUp> {
        let reg = lowest_free(&self.spoken_for, class)?;
        self.spoken_for.insert_range(span(reg));
        Ok(reg)
    }
}

fn span(reg: RegRange) -> std::ops::Range<usize> {
    reg.first.index()..reg.first.index() + usize::from(reg.count)
}

fn fits(taken: &FixedBitSet, class: RegClass, first: Reg) -> Option<RegRange> {
    let reg = RegRange::new(first, class.dwords().max(1));
    let (file, alignment) = match class.is_scalar() {
        true => (0..Reg::FIRST_VGPR.index(), reg.count.next_power_of_two().min(4)),
        false => (Reg::FIRST_VGPR.index()..Reg::FIRST_AGPR.index(), 1),
    };
    let is_possible = file.start <= span(reg).start && span(reg).end <= file.end && first.0.is_multiple_of(alignment);
    (is_possible && !taken.contains_any_in_range(span(reg))).then_some(reg)
}

fn lowest_free(taken: &FixedBitSet, class: RegClass) -> Result<RegRange, GaveUp> {
    let start = if class.is_scalar() { 0 } else { Reg::FIRST_VGPR.0 };
    let mut free = (start..Reg::FIRST_AGPR.0).map(Reg).filter(|reg| !taken.contains(reg.index()));
    free.find_map(|first| fits(taken, class, first)).ok_or(GaveUp::Registers)
}

/// The operand that has to be in the register of the first result, unless either is fixed to another.
pub fn tied_operand(instr: &Instr) -> Option<usize> {
    let index = *liveness::tied_operands(instr).first()?;
    let (result, operand) = (instr.definitions.first()?.place, instr.operands.get(index)?);
    let same_size = operand.class().is_none_or(|class| class.dwords() == result.class.dwords());
    (same_size && !operand.joins_next && result.reg.is_none() && operand.reg().is_none() && !operand.is_undefined())
        .then_some(index)
}

struct Assigner<'a> {
    fixed: &'a Fixed,
    generation: Generation,
    registers: Registers,
    classes: Vec<RegClass>,
    /// Whether this walk is the one for linear VGPRs.
    linear: bool,
    /// What holds a live value now, or is reserved.
    taken: FixedBitSet,
    /// For the values of the current block, where they are last read.
    last_read: Vec<Option<(BlockId, usize)>>,
    /// For a phi's operand, that phi's result.
    feeds: Vec<Option<Temp>>,
    /// For a phi's result, the first home that it or an operand got. The others try to share it.
    meeting_point: Vec<Option<Reg>>,
}

pub fn assign(program: &Program, target: &Target, liveness: &Liveness, fixed: &Fixed) -> Result<Registers, GaveUp> {
    let temps = program.temp_count();
    let mut assigner = Assigner {
        fixed,
        generation: target.generation(),
        registers: Registers { homes: vec![None; temps], spoken_for: fixed.reserved.clone() },
        classes: widest_classes(program),
        linear: false,
        taken: FixedBitSet::new(),
        last_read: vec![None; temps],
        feeds: vec![None; temps],
        meeting_point: vec![None; temps],
    };
    for (_, phi) in program.instrs().filter(|(_, instr)| instr.is_phi()) {
        phi.temps_read().for_each(|temp| assigner.feeds[temp.index()] = phi.temps_defined().next());
    }
    // A linear VGPR is written in all lanes, even those that wait elsewhere with an ordinary value in that register. So
    // a second walk gives them registers that the first has not used at all.
    let has_linear = assigner.classes.iter().any(|class| class.bank == Bank::LinearVector);
    for linear in [false, true].into_iter().take(1 + usize::from(has_linear)) {
        let barred = assigner.registers.spoken_for.clone();
        assigner.linear = linear;
        for block in program.block_ids() {
            assigner.taken.clone_from(&barred);
            assigner.block(program, liveness, block)?;
        }
    }
    Ok(assigner.registers)
}

/// Faulty text can give one name several classes.
fn widest_classes(program: &Program) -> Vec<RegClass> {
    let mut classes = vec![RegClass::new(Bank::Vector, 0); program.temp_count()];
    for place in program.instrs().flat_map(|(_, instr)| instr.places()) {
        if let Some(temp) = place.temp.filter(|temp| classes[temp.index()].bytes < place.class.bytes) {
            classes[temp.index()] = place.class;
        }
    }
    classes
}

impl Assigner<'_> {
    fn block(&mut self, program: &Program, liveness: &Liveness, block: BlockId) -> Result<(), GaveUp> {
        liveness.live_in(block).iter().for_each(|&temp| self.set_taken(temp, true));
        // A fragment reads values that it never defines.
        liveness.live_in(block).iter().try_for_each(|&temp| self.place(temp, None, Choice::LowestFree))?;
        for (at, (_, instr)) in program.instrs_of(block).enumerate().filter(|(_, (_, instr))| !instr.is_phi()) {
            instr.temps_read().for_each(|temp| self.last_read[temp.index()] = Some((block, at)));
        }
        liveness.live_out(block).iter().for_each(|temp| self.last_read[temp.index()] = Some((block, usize::MAX)));
        program.instrs_of(block).enumerate().try_for_each(|(at, (_, instr))| self.instruction(instr, (block, at)))
    }

    fn lives_on(&self, temp: Temp, (block, at): (BlockId, usize)) -> bool {
        self.last_read[temp.index()].is_some_and(|(reader, last)| reader == block && last > at)
    }

    fn instruction(&mut self, instr: &Instr, here: (BlockId, usize)) -> Result<(), GaveUp> {
        if instr.is_phi() {
            let result = instr.temps_defined().next().filter(|&result| self.lives_on(result, here));
            return result.map_or(Ok(()), |result| self.place(result, None, Choice::LowestFree));
        }
        let pieces = copies::pieces(instr);
        let (early, mut late) = self.dying(instr, pieces.as_deref(), here);
        let tie = tied_operand(instr).zip(instr.temps_defined().next());
        let inherited = tie.and_then(|(operand, result)| {
            let same_bank = |temp: &Temp| self.classes[temp.index()].bank == self.classes[result.index()].bank;
            self.registers.home(instr.operands[operand].temp().filter(|temp| early.contains(temp)).filter(same_bank)?)
        });
        // The copy of a tied operand is made while the other operands are still needed.
        if let (Some((_, result)), None) = (tie, inherited) {
            self.place(result, None, Choice::TiedCopy)?;
        }
        early.iter().for_each(|&temp| self.set_taken(temp, false));
        if let (Some((_, result)), Some(home)) = (tie, inherited) {
            self.place(result, Some((home.reg.first, Choice::TakenOver)), Choice::TiedCopy)?;
        }
        for (index, definition) in instr.definitions.iter().enumerate() {
            let Some(temp) = definition.temp() else { continue };
            let is_read = self.lives_on(temp, here);
            match (definition.reg(), &pieces) {
                (Some(reg), _) if is_read && self.fixed.needs_home(temp) => {
                    self.place(temp, Some((reg.first, Choice::Fixed)), Choice::Saved)?;
                }
                (None, Some(pieces)) if is_read => {
                    self.place(temp, self.in_place(instr, pieces, index), Choice::LowestFree)?
                }
                (None, None) => self.place(temp, None, Choice::LowestFree)?,
                _ => continue,
            }
            late.extend((!is_read).then_some(temp));
        }
        late.iter().for_each(|&temp| self.set_taken(temp, false));
        Ok(())
    }

    /// The operands that are not needed afterwards: those whose registers a result may have, and the others.
    fn dying(&self, instr: &Instr, pieces: Option<&[Piece]>, here: (BlockId, usize)) -> (Temps, Temps) {
        let takes_steps =
            pieces.map_or(instr.is_pseudo() || instr.is_opaque(), |all| !all.iter().all(Piece::is_aligned));
        let (mut early, mut late) = (Temps::new(), Temps::new());
        for read in reads(instr, self.generation).filter(|read| !self.lives_on(read.temp, here)) {
            if takes_steps || read.is_late { &mut late } else { &mut early }.push(read.temp);
        }
        early.retain(|temp| !late.contains(temp));
        (early, late)
    }

    /// Where result `index` of a copy would have a piece that needs no move.
    fn in_place(&self, copy: &Instr, pieces: &[Piece], index: usize) -> Option<(Reg, Choice)> {
        let class = copy.definitions[index].place.class;
        pieces.iter().filter(|piece| piece.result == index && piece.is_aligned()).find_map(|piece| {
            let source = self.registers.home(copy.operands[piece.operand].temp()?)?.reg.first;
            let first = Reg((source.0 + piece.operand_offset / 4).checked_sub(piece.result_offset / 4)?);
            fits(&self.taken, class, first).map(|_| (first, Choice::SavesMove))
        })
    }

    fn is_ours(&self, temp: Temp) -> bool {
        (self.classes[temp.index()].bank == Bank::LinearVector) == self.linear
    }

    fn set_taken(&mut self, temp: Temp, taken: bool) {
        if let Some(home) = self.registers.home(temp).filter(|_| self.is_ours(temp)) {
            self.taken.set_range(span(home.reg), taken);
        }
    }

    /// Tries `wish`, then the home of the value's phi, then the lowest free registers, for which `otherwise` is the reason.
    fn place(&mut self, temp: Temp, wish: Option<(Reg, Choice)>, otherwise: Choice) -> Result<(), GaveUp> {
        if self.is_ours(temp) && self.registers.home(temp).is_none() {
            let (class, phis) = (self.classes[temp.index()], [self.feeds[temp.index()], Some(temp)]);
            let meetings = phis.iter().filter_map(|&phi| self.meeting_point[phi?.index()]);
            let (meeting, otherwise) = match otherwise {
                Choice::LowestFree if self.linear => (Choice::SavesMove, Choice::Linear),
                Choice::LowestFree => (Choice::SavesMove, otherwise),
                _ => (otherwise, otherwise),
            };
            let mut wishes = wish.into_iter().chain(meetings.map(|first| (first, meeting)));
            let (reg, choice) =
                match wishes.find_map(|(first, choice)| Some((fits(&self.taken, class, first)?, choice))) {
                    Some(granted) => granted,
                    None => (lowest_free(&self.taken, class)?, otherwise),
                };
            for phi in phis.into_iter().flatten() {
                self.meeting_point[phi.index()].get_or_insert(reg.first);
            }
            self.registers.spoken_for.insert_range(span(reg));
            self.registers.homes[temp.index()] = Some(Home { temp, reg, choice });
        }
        self.set_taken(temp, true);
        Ok(())
    }
}

type Temps = SmallVec<[Temp; 4]>;
