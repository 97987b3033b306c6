//! How an opcode is encoded and how it is timed.

/// The encoding family, which says what unit runs an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Format {
    Sop1,
    Sop2,
    Sopc,
    Sopk,
    Sopp,
    Smem,
    Vop1,
    Vop2,
    Vopc,
    Vop3,
    Vop3p,
    Vopd,
    VinterpInreg,
    Vintrp,
    Ds,
    Ldsdir,
    Mubuf,
    Mtbuf,
    Mimg,
    Flat,
    Global,
    Scratch,
    Exp,
    Pseudo,
    PseudoBranch,
    PseudoBarrier,
    PseudoReduction,
    /// Of no known family, or on a line that could not be read. Nothing may cross it.
    Unknown,
}

/// What an instruction's timing goes by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Class {
    Valu32,
    ValuFma,
    Valu64,
    ValuQuarterRate32,
    ValuTranscendental32,
    ValuDouble,
    ValuDoubleAdd,
    ValuDoubleConvert,
    ValuDoubleTranscendental,
    ValuPseudoScalarTrans,
    /// RDNA's matrix instructions.
    Wmma,
    /// CDNA's.
    Mfma,
    Salu,
    Sfpu,
    Smem,
    Branch,
    Sendmsg,
    Barrier,
    Waitcnt,
    Ds,
    Exp,
    Vmem,
    Other,
}
