//! The rules of `hazards`.

use super::rule::catalogue;

catalogue! { HazardRule, "hazards":
    Placeholder = "hazards-placeholder" {
        title: "",
        when: "",
        effect: "",
        why: "",
    }
}
