//! Two texts against each other: which of their shaders belong together, and how each pair differs.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::changes::ShaderChange;
use crate::view::{Difference, PairedRow, SideBySide};

/// Of each array, the first is of the text before, and the second of the text after. Shaders count from 0.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TextDiff {
    /// What to call each shader.
    pub titles: [Vec<String>; 2],
    /// The most affected first.
    pub pairs: Vec<ShaderPair>,
    pub unpaired: [Vec<u32>; 2],
    /// Shaders that could not be read, or not wholly.
    pub problems: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShaderPair {
    pub shaders: [u32; 2],
    pub bond: Bond,
    /// How much of their code the two share, in percent, whatever its order and its registers.
    pub likeness: u8,
    pub change: ShaderChange,
    /// `None` if the code is the same.
    pub parting: Option<Parting>,
}

/// Why two shaders were paired.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Bond {
    Hash,
    Name,
    Likeness,
    User,
}

impl ShaderPair {
    /// "paired by name".
    pub fn how_paired(&self) -> String {
        match self.bond {
            Bond::Hash => "paired by hash".into(),
            Bond::Name => "paired by name".into(),
            Bond::Likeness => format!("paired by likeness, {}%", self.likeness),
            Bond::User => format!("paired as asked, {}% alike", self.likeness),
        }
    }
}

/// The first place where the orders part or, if they never do, where anything differs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Parting {
    pub kind: PartingKind,
    /// In the aligned listings.
    pub row: u32,
    /// What each side has there, if anything.
    pub sides: [Option<Quoted>; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PartingKind {
    Order,
    /// The order is the same, but registers, constants or modifiers are not.
    Operands,
    /// Only waits, mitigations and hints differ.
    Waits,
}

impl fmt::Display for PartingKind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Order => "The orders first part here",
            Self::Operands => "The order is the same. Registers or operands first differ here",
            Self::Waits => "Only waits, mitigations or hints differ, first here",
        })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Quoted {
    pub line: Option<u32>,
    pub text: String,
}

/// One pair, with the whole of its aligned listings.
#[derive(Clone, Debug, PartialEq)]
pub struct PairListing {
    pub pair: ShaderPair,
    pub rows: Vec<PairedRow>,
    /// Each moved instruction's row on the left, and on the right.
    pub moves: Vec<(u32, u32)>,
}

impl PairListing {
    /// The first row of each run of rows that differ.
    pub fn differences(&self) -> Vec<u32> {
        let differs = |row: usize| self.rows[row].difference != Difference::Same;
        (0..self.rows.len())
            .filter(|&row| differs(row) && (row == 0 || !differs(row - 1)))
            .map(|row| row as u32)
            .collect()
    }

    /// More rows around `centre` than the tallest screen shows.
    pub fn around(&self, centre: u32) -> SideBySide {
        const ROWS: u32 = 200;
        let total = self.rows.len() as u32;
        let end = centre.saturating_add(ROWS / 2).max(ROWS).min(total);
        let window = end.saturating_sub(ROWS)..end;
        SideBySide {
            total,
            first: window.start,
            rows: self.rows[window.start as usize..end as usize].to_vec(),
            centre,
            moves: self
                .moves
                .iter()
                .copied()
                .filter(|(from, to)| window.contains(from) || window.contains(to))
                .collect(),
        }
    }
}
