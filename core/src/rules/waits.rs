//! The rules of `waits`.

use super::rule::catalogue;

catalogue! { WaitRule, "waits":
    Placeholder = "waits-placeholder" {
        title: "",
        when: "",
        effect: "",
        why: "",
    }
}
