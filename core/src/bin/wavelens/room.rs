//! How much more a report in JSON or SARIF may hold. It stays in memory until the last file is checked.

use serde_json::Value;
use serde_json::value::{RawValue, to_raw_value};
use wavelens::limits;

/// Written out already, which takes a fraction of the memory of a `Value`.
pub type Entry = Box<RawValue>;

#[derive(Debug, thiserror::Error)]
#[error("the report is past the limit of {} MB, and ends here; check less at a time", limits::REPORT_BYTES >> 20)]
pub struct Full;

pub struct Room(usize);

impl Default for Room {
    fn default() -> Self {
        Self(limits::REPORT_BYTES)
    }
}

impl Room {
    pub fn admit(&mut self, value: &Value) -> Result<Entry, Full> {
        let entry = to_raw_value(value).expect("any `Value` can be written");
        self.0 = self.0.checked_sub(entry.get().len()).ok_or(Full)?;
        Ok(entry)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn entries_are_taken_up_to_the_limit() {
        let mut room = Room(8);
        assert_eq!([1234, 5678, 9].map(|number| room.admit(&number.into()).is_ok()), [true, true, false]);
    }
}
