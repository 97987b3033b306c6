//! The rules of `cycles`.

use super::rule::catalogue;

catalogue! { CycleRule, "cycles":
    Placeholder = "cycles-placeholder" {
        title: "",
        when: "",
        effect: "",
        why: "",
    }
}
