//! The rules of `si-blocks`.

use super::rule::catalogue;

catalogue! { SiRule, "si-blocks":
    Placeholder = "si-blocks-placeholder" {
        title: "",
        when: "",
        effect: "",
        why: "",
    }
}
