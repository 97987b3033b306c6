//! What the compiler has in place of a switch.

use serde::{Deserialize, Serialize};

/// The number that holds for a shader if the user leaves a switch alone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OwnValue {
    pub key: String,
    /// `None` if it depends on code that the text lacks, or if there is no such figure.
    pub value: Option<u32>,
    /// Such as `349 − 35N`. It is empty for a plain number.
    pub formula: String,
    /// Why the switch does nothing in this release or on this GPU.
    pub absence: Option<String>,
}

impl OwnValue {
    /// For a field that is left empty.
    pub fn placeholder(&self) -> String {
        match self.value {
            Some(value) => value.to_string(),
            None if self.absence.is_some() => "none".into(),
            None => "auto".into(),
        }
    }

    /// For a field that is compared with another.
    pub fn sentence(&self) -> String {
        match (&self.absence, self.value) {
            (Some(absence), _) => format!("It changes nothing here: {absence}."),
            (None, Some(value)) if self.formula.is_empty() => format!("Left empty, it is {value} for this shader."),
            (None, Some(value)) => format!("Left empty, it is {}, or {value} for this shader.", self.formula),
            (None, None) => String::new(),
        }
    }

    /// A few words to stand beside the field. One that is set no longer shows the compiler's number itself.
    pub fn remark(&self, is_set: bool) -> String {
        match (&self.absence, self.value) {
            (Some(absence), _) => absence.clone(),
            (None, Some(value)) if is_set => format!("in place of {value}"),
            _ if self.formula.is_empty() => String::new(),
            _ => format!("= {}", self.formula),
        }
    }
}
