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
        LlvmAlone => "LLVM pads here, and no other source asks for it.",
        ImpliedRead => "LLVM pads for an implied read too. AMD's guides and ACO speak only of operands.",
        WrittenSince => {
            "Another instruction has written the register since. LLVM does not notice, and pads all the same."
        }
        NotDppSource => "It is not the operand that comes from other lanes, which is the only one that ACO minds.",
        NotValuResult => {
            "The writer is no VALU. LLVM pads after any writer, and AMD's guides and ACO only after a VALU."
        }
        PackedResult => {
            "The whole register is written, but LLVM takes a bit of `op_sel_hi` for a choice of its high half."
        }
        OnlyOverwrites => "The second only overwrites the register, and AMD's guides speak of reading it.",
        FillAsValu => "LLVM counts a load into LDS among the VALUs, and AMD's guides do not.",
        MaskOperand => {
            "It is read as a lane mask or a carry-in. LLVM pads for those too, and AMD's guides exempt a carry-in."
        }
        OtherHalfOfVcc => "The two use different halves of `vcc`, which LLVM does not tell apart.",
        LoadOverwrites => "The writer is a load, whose result comes much later. Only LLVM pads before one.",
        XnackMayBeOff => "This matters only if XNACK is on, and the target says neither `:xnack+` nor `:xnack-`.",
        StoreInClause => {
            "Unless XNACK is off, LLVM keeps a write to memory apart from the loads before it, in case it \
            changes what they read. `:xnack-` in the target says that it is off."
        }
        OnlyVectorNop => "Only a `v_nop` lies between them. ACO takes that to be enough, and LLVM does not.",
        CarryOut => "The write is a carry-out. LLVM 22 and Mesa from 25.1.4 on wait for it, and earlier Mesa does not.",
        SgprOffset => {
            "AMD's guides and LLVM 22 exempt a store whose offset is an SGPR. Wrong data was seen on gfx950, and \
            later LLVM pads (llvm-project#197267)."
        }
        ShorterSince22 => "LLVM 22 asks for this many. Later releases take what is here to be enough.",
        LongerSince22 => "LLVM 22 takes what is here to be enough. Later releases ask for this many.",
        DroppedBanks => {
            "LLVM 22 does not pad here. AMD reports that the choice of banks is lost (llvm-project#184904)."
        }
        AmdAlone => "AMD's ISA guides list this pair, and LLVM 22 adds nothing for it.",
        Cdna3Guide => "AMD's guide for CDNA3 asks for this. The one for CDNA4 and LLVM 22 do not.",
        UnlikeAccumulation => {
            "The two differ in opcode or passes. AMD hands a result straight on only between like \
            instructions, and LLVM 22 assumes it for any."
        }
        OtherHardwareRegister => {
            "They name different hardware registers. AMD's guides and LLVM mind only the same one."
        }
        NotFirstWrite => {
            "The register had been written since it was read as a mask, and LLVM waits only after the first write."
        }
        OtherHalf => "The two use different halves of the register, which LLVM tells apart and ACO does not.",
        OtherForwarding => "LLVM goes by the nearest write of each whole operand, and finds no hazard here.",
        VccRewritten => "A VALU has written `vcc` since, after which LLVM no longer minds the SALU's write.",
    }
}
