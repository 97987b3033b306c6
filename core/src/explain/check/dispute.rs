//! Words for a pair about which the sources differ.

use crate::rules::hazards::{Asker, Dispute};

/// How the title of such a finding starts.
pub(super) fn opening(dispute: Dispute) -> &'static str {
    match dispute.asker() {
        _ if dispute == Dispute::CarryOut => "Only some compilers would put ",
        Asker::Llvm => "Only LLVM would put ",
        Asker::LaterLlvm => "Only LLVM after release 22 would put ",
        Asker::Amd => "Only AMD's guide asks for ",
        Asker::Aco => "Only ACO would put ",
    }
}

pub(super) fn sentence(dispute: Dispute) -> &'static str {
    use Dispute::*;
    match dispute {
        LlvmAlone => "LLVM keeps these two apart, and no other source asks for that.",
        ImpliedRead => {
            "LLVM also keeps them apart when the register is read without being named. AMD's guides and \
            ACO speak only of operands."
        }
        WrittenSince => {
            "Another instruction has written the register since. LLVM does not notice, and keeps the two apart all \
                the same."
        }
        NotDppSource => {
            "This register is not the operand that DPP fetches from other lanes, and ACO checks only \
            that operand."
        }
        NotValuResult => {
            "The instruction that writes it is not a VALU. LLVM adds wait states after any write, and AMD's guides \
                and ACO only after a VALU's."
        }
        PackedResult => {
            "The whole register is written, but LLVM mistakes a bit of the `op_sel_hi` field for a write of only its \
                high half."
        }
        OnlyOverwrites => "The second only overwrites the register, and AMD's guides speak of reading it.",
        FillAsValu => "LLVM counts a load into LDS among the VALUs, and AMD's guides do not.",
        MaskOperand => {
            "It is read as a lane mask, or as the carry into an addition. LLVM adds wait states for those too, while \
                AMD's guides say that a carry needs none."
        }
        OtherHalfOfVcc => "The two use different halves of `vcc`, which LLVM does not tell apart.",
        LoadOverwrites => {
            "The writer is a load, whose result comes much later. Only LLVM adds wait states before a load."
        }
        XnackMayBeOff => {
            "This matters only if XNACK is on, which runs accesses again after a page fault. The target \
            says neither `:xnack+` nor `:xnack-`."
        }
        StoreInClause => {
            "Unless XNACK is off, LLVM keeps a write to memory apart from the loads before it, in case it \
            changes what they read. `:xnack-` in the target says that it is off."
        }
        OnlyVectorNop => "Only a `v_nop` lies between them. ACO takes that to be enough, and LLVM does not.",
        CarryOut => {
            "The write is a carry-out, the carry bits of an addition or subtraction. LLVM 22 and Mesa from \
            25.1.4 on wait for it, and earlier Mesa does not."
        }
        SgprOffset => {
            "AMD's guides and LLVM 22 exempt a store whose offset is an SGPR. Wrong data was seen on gfx950, and \
            later LLVM adds wait states (llvm-project#197267)."
        }
        ShorterSince22 => "LLVM 22 asks for this many. Later releases take what is here to be enough.",
        LongerSince22 => "LLVM 22 takes what is here to be enough. Later releases ask for this many.",
        DroppedBanks => {
            "LLVM 22 adds nothing here. AMD reports that the choice of VGPR banks (sets of 256 registers) is then \
                lost (llvm-project#184904)."
        }
        AmdAlone => "AMD's ISA guides list this pair, and LLVM 22 adds nothing for it.",
        Cdna3Guide => "AMD's guide for CDNA3 asks for this. The one for CDNA4 and LLVM 22 do not.",
        UnlikeAccumulation => {
            "The two differ in opcode or in how many passes they take. AMD's guides say that a result is handed \
                straight on only between instructions that are alike, and LLVM 22 assumes it for any two."
        }
        OtherHardwareRegister => {
            "They name different hardware registers. AMD's guides and LLVM ask for a gap only if both name the same one."
        }
        NotFirstWrite => {
            "The register had been written since it was read as a mask, and LLVM waits only after the first write."
        }
        OtherHalf => "The two use different halves of the register, which LLVM tells apart and ACO does not.",
        OtherForwarding => "LLVM looks only at the latest write to each operand as a whole, and finds no hazard here.",
        VccRewritten => "A VALU has written `vcc` since, after which LLVM no longer waits for the SALU's write.",
    }
}
