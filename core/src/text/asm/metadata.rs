//! The workgroup sizes in the metadata's list of kernels. The keys of an entry come in any order.

use compact_str::CompactString;
use rustc_hash::FxHashMap;

use super::statement::first_word;
use crate::target::Launch;
use crate::text::words::Cut;
use crate::text::{Line, Stated};

/// What a kernel's descriptor and metadata say.
#[derive(Clone, Copy, Debug, Default)]
pub struct Kernel {
    pub workgroup_size: Option<Stated<u32>>,
    pub lds_bytes: Option<Stated<u32>>,
    pub waves: Option<Stated<u32>>,
    pub launch: Launch,
}

#[derive(Debug, Default)]
pub(super) struct Metadata {
    /// The column of the dashes that start a kernel's entry.
    column: Option<u32>,
    /// Whether the list of arguments is open, in a text that has lost its indentation.
    in_flat_arguments: bool,
    /// Whether the lines are the factors of `size`.
    in_size: bool,
    symbol: Option<CompactString>,
    size: Option<Stated<u32>>,
    most_threads: Option<u32>,
}

/// How the keys start that an argument has and a kernel lacks.
const OF_ARGUMENTS: [&str; 8] = [".size", ".offset", ".value_", ".type_name", ".address_", ".ac", ".is_", ".pointee_"];

impl Metadata {
    /// Returns whether the line had something to say of a size.
    pub fn take(&mut self, line: Line, code: &str, kernels: &mut FxHashMap<CompactString, Kernel>) -> bool {
        let item = code.strip_prefix('-').map(|item| item.trim_start_matches([' ', '\t', '{']));
        let key = first_word(item.unwrap_or(code)).0;
        let factor = item.and_then(|item| item.parse().ok()).filter(|_| self.in_size);
        self.in_size = factor.is_some() || self.in_size && code.is_empty();
        let is_outer = self.column.is_some_and(|column| line.offset <= column);
        let may_be_arguments =
            OF_ARGUMENTS.iter().any(|start| key.starts_with(start)) || self.in_flat_arguments && key == ".name:";
        if code == "amdhsa.kernels:" {
            *self = Self::default();
        } else if (key.starts_with('.') || key.is_empty()) && !may_be_arguments {
            if item.is_some() && (is_outer || self.column.is_none()) {
                *self = Self { column: Some(line.offset), ..Self::default() };
            }
            self.in_flat_arguments =
                key == ".args:" && is_outer && item.is_none() || self.in_flat_arguments && key.is_empty();
        }

        let value = |key: &str| Some(code.cut(key)?.1.trim_start());
        let scalar = |key: &str| Some(value(key)?.up_to(",").trim_matches(['"', '\'', '}', ' ']));
        let (symbol, most, size) =
            (scalar(".symbol:"), scalar(".max_flat_workgroup_size:"), value(".reqd_workgroup_size:"));
        if let Some(symbol) = symbol {
            // No entry has two, so the start of this one was missed.
            if self.symbol.replace(symbol.trim_end_matches(".kd").into()).is_some() {
                (self.size, self.most_threads) = (None, None);
            }
        }
        if let Some(most) = most {
            self.most_threads = most.parse().ok();
        }
        if let Some(list) = size {
            let factors =
                list.trim_start_matches('[').up_to("]").split(',').filter_map(|size| size.trim().parse().ok());
            self.size = Some(Stated { value: factors.fold(1, u32::saturating_mul), line: line.number });
            self.in_size = true;
        }
        if let (Some(size), Some(factor)) = (&mut self.size, factor) {
            size.value = size.value.saturating_mul(factor);
        }
        let is_news = symbol.or(most).or(size).is_some() || factor.is_some();
        if let Some(symbol) = self.symbol.as_ref().filter(|_| is_news) {
            let kernel = kernels.entry(symbol.clone()).or_default();
            (kernel.workgroup_size, kernel.launch.most_threads) = (self.size, self.most_threads);
        }
        is_news
    }
}
