//! The rules of `allocate`.

use super::rule::catalogue;

catalogue! { AllocateRule, "allocate":
    Placeholder = "allocate-placeholder" {
        title: "",
        when: "",
        effect: "",
        why: "",
    }
}
