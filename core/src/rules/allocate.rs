//! The rules of `allocate`. They are Wavelens's own, and not ACO's.

use super::rule::catalogue;

catalogue! { AllocateRule, "allocate":
    Illustration = "allocate-illustration" { title: "An illustration, not ACO's allocation" }
    LowestFree = "allocate-lowest-free" { title: "The lowest free register" }
    FixedRegister = "allocate-fixed-register" { title: "Values that must be in one register" }
    TiedOperand = "allocate-tied-operand" { title: "A result that replaces an operand" }
    Copy = "allocate-copy" { title: "Vectors and copies become moves" }
    Phi = "allocate-phi" { title: "Phis become moves in the predecessors" }
    Branch = "allocate-branch" { title: "Pseudo-branches become real ones" }
    Marker = "allocate-marker" { title: "Markers are dropped" }
    Pinned = "allocate-pinned" { title: "Other pseudo-instructions stay" }
    NoSpilling = "allocate-no-spilling" { title: "No spilling" }
}
