//! The rules of `ilp`.

use super::rule::catalogue;

catalogue! { IlpRule, "ilp":
    Placeholder = "ilp-placeholder" {
        title: "",
        when: "",
        effect: "",
        why: "",
    }
}
