//! The rules of `wqm-switch` and `float-mode`.

use super::rule::catalogue;

catalogue! { WqmRule, "wqm-switch":
    Switch = "wqm-switch" { title: "Switch helper lanes off", upstream: Some("disable_wqm") }
    Fold = "wqm-fold" { title: "Make the masks while switching" }
}

catalogue! { FloatModeRule, "float-mode":
    Needs = "float-mode-needs" { title: "What depends on the mode", upstream: Some("insert_fp_mode") }
    Suffix = "float-mode-suffix" { title: "A suffix asks for a rounding" }
    Clash = "float-mode-clash" { title: "Change the rounding" }
    Successors = "float-mode-successors" { title: "Needs rise into earlier blocks" }
    Loop = "float-mode-loop" { title: "A loop restores its mode" }
    Start = "float-mode-start" { title: "The first mode is free" }
}
