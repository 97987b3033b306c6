//! How much input Wavelens takes. Each limit lies well above real use; past one, the input is refused with a message.

/// The size of a whole paste or file.
pub const BYTES: usize = 128 << 20;
pub const LINES: usize = 8_000_000;
/// Colour codes and invisible characters inside lines, each of which is remembered so that columns stay as pasted.
pub const HIDDEN_MARKS: usize = 8_000_000;
pub const SHADERS: usize = 100_000;
/// The instructions and labels of all the assembly in a text, with its repeats, macros and loops written out.
pub const ASSEMBLY_LINES: usize = 2_000_000;
/// The lines that macros, loops and included files are read as, directives and skipped lines too.
pub const EXPANDED_LINES: usize = 8_000_000;
/// Where macros ask for the GPU and the text is expanded again for another, the limits on its size are divided by this.
pub const SHARE_OF_ANOTHER_GPU: usize = 8;
/// The symbols, sections, kernels, source files, macros and parameters that one listing defines.
pub const NAMES: usize = 500_000;
/// The different names in the `.include` lines of a source and of all that it includes.
pub const INCLUDED_FILES: usize = 1000;
/// How often a source is read to learn the names of files that macros put together. Any that are left count as absent.
pub const INCLUDE_READINGS: usize = 8;
/// The macros and loops that may be open where a macro is used, as in LLVM's assembler.
pub const MACRO_DEPTH: usize = 20;
/// The macros, loops and included files that may be open at once.
pub const NESTING: usize = 100;
pub const MACRO_PARAMETERS: usize = 256;
/// The symbols that one assignment may name before they are set.
pub const LATER_SYMBOLS: usize = 16;
pub const LABELS_ON_A_LINE: usize = 16;
/// The versions that one test file is split into.
pub const CHECK_PREFIXES: usize = 64;
pub const LINE_BYTES: usize = 64 << 10;
/// The instructions of one program, and below its blocks.
pub const INSTRUCTIONS: usize = 250_000;
pub const BLOCKS: usize = 50_000;
/// The ways that the computed jumps, calls and returns of one program may take. Past it, none is followed.
pub const JUMP_EDGES: usize = 100_000;
/// The instructions that `check` copies so as to follow a subroutine once for each call. Further calls share one copy.
pub const COPIED_INSTRUCTIONS: usize = 500_000;
/// The machine words of one text that are handed to a disassembler. Further ones stay undecoded.
pub const ENCODED_WORDS: usize = 1_000_000;
/// The code objects of one bundle or host object.
pub const CODE_OBJECTS: usize = 10_000;
/// How long one of LLVM's tools may run, and below the size of the files that are unpacked from one input.
pub const TOOL_SECONDS: u64 = 120;
pub const UNPACKED_BYTES: u64 = 1 << 30;
/// What one compressed bundle may unpack to. The tool that does it holds all of that in memory twice.
pub const INFLATED_BUNDLE_BYTES: u64 = 256 << 20;
/// What `check` prints as JSON or SARIF.
pub const REPORT_BYTES: usize = 256 << 20;
pub const DIAGNOSTICS: usize = 500_000;
/// The size of one value. ACO's widest is an `s16` or a spill area of a few dozen VGPRs.
pub const VALUE_DWORDS: u16 = 256;
/// The steps in the trace of one pass.
pub const STEPS: usize = 6_000_000;
/// Steps of the liveness analysis: about two for each value and each block that it is live across.
pub const LIVE_VALUES: usize = 40_000_000;
/// The steps that a pass or `check` may take on top of its allowance per instruction.
pub const SPARE_EFFORT: usize = 30_000_000;
/// The facts that `waits` or `check` may hold for the edges of all blocks together.
pub const FLOW_FACTS: usize = 3_000_000;
/// The size of one region of `si-blocks`. A larger one is left as it is.
pub const REGION_INSTRUCTIONS: usize = 16_384;
/// The copies that one `(then repeated N times)` or `.rept` may stand for.
pub const REPEATS: usize = 10_000;
/// How deeply brackets and signs may nest in an assembler expression.
pub const EXPRESSION_DEPTH: usize = 32;
/// The length of a share link, and below what it may inflate to. Browsers take longer links, but little else does.
pub const LINK_CHARACTERS: usize = 100_000;
pub const LINK_INFLATED_BYTES: usize = 4 << 20;

/// The highest trip count that a loop can be given.
pub const TRIPS: u32 = 1_000_000;

/// The most that a window or a budget of the pre-RA scheduler can be set to.
pub const LARGEST_CONSTANT: u32 = 4096;
