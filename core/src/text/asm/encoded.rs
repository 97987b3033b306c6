//! Machine words that a listing gives as numbers, as in `.long 0xdc508000, 0x04000000`.
//!
//! Nothing here decodes them. They are laid out for a disassembler, and its lines are put in their place.

use std::ops::Range;
use std::sync::Arc;

use super::Function;
use super::expression::Scope;
use super::mnemonic::lower_case;
use super::statement::{self, Encoding, Kind, Statement, first_word};
use crate::ir::Encoded;
use crate::limits;
use crate::target::{Generation, Gpu, WaveSize};
use crate::text::words::pieces;

/// `s_nop 0` on every GPU. Enough of them follow each run for a disassembler that has lost its place to find it again.
const FILLER: [u32; 5] = [0xbf80_0000; 5];

/// Statements that follow one another and give whole words.
pub struct Run {
    statements: Range<usize>,
    /// Where the bytes of each of them end, and where the first start, among all that are to be disassembled.
    ends: Vec<usize>,
    start: usize,
}

/// The lines of `llvm-objdump -d` that have an address, in its order.
pub struct Disassembly<'a>(Vec<(Range<usize>, &'a str)>);

impl<'a> Disassembly<'a> {
    pub fn read(text: &'a str) -> Self {
        let line = |line: &'a str| {
            let (code, before, after) = statement::without_comments(line.trim());
            let Encoding { address, bytes } = statement::encoding(before, after);
            let start = usize::try_from(address?).ok()?;
            Some((start..start.checked_add(bytes? as usize)?, code))
        };
        Self(text.lines().filter_map(line).collect())
    }

    /// The instruction that starts at `address`, and where it ends.
    fn at(&self, address: usize) -> Option<(&'a str, usize)> {
        let (bytes, code) = self.0.get(self.0.partition_point(|(bytes, _)| bytes.start < address))?;
        let is_instruction = code.starts_with(|c: char| c.is_ascii_alphabetic());
        (bytes.start == address && is_instruction).then_some((code, bytes.end))
    }
}

impl Function<'_> {
    pub fn has_words(self) -> bool {
        self.statements.iter().any(is_own_data)
    }

    /// Appends its runs to `words`. Past the limit of size, they stay undecoded.
    pub fn gather_words(self, words: &mut Vec<u32>) -> Vec<Run> {
        let (mut runs, mut first) = (Vec::new(), 0);
        while first < self.statements.len() {
            let (start, mut bytes, mut ends) = (4 * words.len(), Vec::new(), Vec::new());
            for statement in self.statements[first..].iter().take_while(|statement| is_own_data(statement)) {
                let room = (4 * limits::ENCODED_WORDS).saturating_sub(start + bytes.len());
                let Some(more) = emitted(&statement.text, self.scope(statement), room) else { break };
                bytes.extend(more);
                ends.push(start + bytes.len());
            }
            let statements = first..first + ends.len();
            first += ends.len().max(1);
            if let (whole, []) = bytes.as_chunks()
                && !statements.is_empty()
            {
                words.extend(whole.iter().map(|&word| u32::from_le_bytes(word)).chain(FILLER));
                runs.push(Run { statements, ends, start });
            }
        }
        runs
    }

    /// Its statements, with an instruction on the line of its first word in place of the numbers.
    pub(super) fn with_decoded(self, runs: &[Run], words: &[u32], disassembly: &Disassembly) -> Vec<Statement> {
        let (mut statements, mut copied) = (Vec::new(), 0);
        for Run { statements: range, ends, start } in runs {
            statements.extend_from_slice(&self.statements[std::mem::replace(&mut copied, range.end)..range.start]);
            let (mut address, run_end) = (*start, ends.last().copied().unwrap_or(*start));
            while address < run_end {
                let found = disassembly.at(address).filter(|&(_, end)| end <= run_end);
                let (end, index) =
                    (found.map_or(address + 4, |(_, end)| end), ends.partition_point(|&end| end <= address));
                let numbers: Vec<String> =
                    words[address / 4..end / 4].iter().map(|word| format!("{word:#010x}")).collect();
                let directive = format!(".long {}", numbers.join(", ")).into_boxed_str();
                let encoding = Encoding { address: None, bytes: Some((end - address) as u64) };
                let own = &self.statements[range.start + index];
                statements.push(match found {
                    Some((code, _)) => {
                        let starts_line = address == *start || ends[..index].last() == Some(&address);
                        let encoded =
                            Encoded { directive, code: code.into(), starts_line, ends_line: ends[index] == end };
                        let (text, encoded) = (code.into(), Some(Arc::new(encoded)));
                        Statement { text, kind: Kind::Instruction(encoding), encoded, ..own.clone() }
                    }
                    None => Statement { text: directive, kind: Kind::Undecoded(encoding), ..own.clone() },
                });
                address = end;
            }
        }
        statements.extend_from_slice(&self.statements[copied..]);
        statements
    }
}

/// What has an address is a disassembler's, and it has been tried already.
fn is_own_data(statement: &Statement) -> bool {
    matches!(statement.kind, Kind::Data(Encoding { address: None, .. }))
}

/// The bytes of a directive, if they are known and no more than `room`.
fn emitted(code: &str, scope: Scope, room: usize) -> Option<Vec<u8>> {
    let (name, arguments) = first_word(code);
    let numbers = pieces(arguments, |byte| byte == b',').map(|number| scope.evaluate(number).ok());
    let numbers: Vec<i64> = numbers.collect::<Option<_>>()?;
    let number = |index: usize, absent: i64| numbers.get(index).copied().unwrap_or(absent);
    let (copies, size, values) = match &*lower_case(name) {
        ".byte" => (1, 1, numbers.clone()),
        ".short" | ".value" | ".2byte" => (1, 2, numbers.clone()),
        ".long" | ".int" | ".4byte" => (1, 4, numbers.clone()),
        ".quad" | ".8byte" => (1, 8, numbers.clone()),
        // Only the low half of its value counts.
        ".fill" => (*numbers.first()?, number(1, 1), vec![number(2, 0) & 0xffff_ffff]),
        ".zero" | ".space" | ".skip" => (*numbers.first()?, 1, vec![number(1, 0)]),
        _ => return None,
    };
    let (copies, size) = (usize::try_from(copies).ok()?, usize::try_from(size).ok().filter(|&size| size <= 8)?);
    let once: Vec<u8> = values.iter().flat_map(|value| value.to_le_bytes().into_iter().take(size)).collect();
    (once.len().checked_mul(copies)? <= room).then(|| once.repeat(copies))
}

/// Whether a disassembler has to be told that lane masks are two registers.
pub fn needs_wave64_flag(gpu: &Gpu, wave: WaveSize) -> bool {
    gpu.generation >= Generation::Gfx10 && wave == WaveSize::Wave64
}

/// What is said of numbers that are not decoded.
pub(super) fn advice(gpu: &Gpu, wave: WaveSize) -> String {
    let flags = format!(
        "--mcpu={}{}",
        gpu.llvm_name,
        if needs_wave64_flag(gpu, wave) { " --mattr=+wavefrontsize64" } else { "" }
    );
    format!(
        "these numbers stand where they are executed, and are not decoded; run `llvm-mc -triple=amdgcn-amd-amdhsa {flags} \
         -filetype=obj FILE -o k.o`, and read what `llvm-objdump -d --symbolize-operands {flags} k.o` prints"
    )
}
