//! The rules of `delays`.

use super::rule::catalogue;

catalogue! { DelayRule, "delays":
    Placeholder = "delays-placeholder" {
        title: "",
        when: "",
        effect: "",
        why: "",
    }
}
