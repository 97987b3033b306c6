//! Binary files that hold machine code for a GPU, and the commands that make text of them.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Container {
    /// An ELF file for the GPU, such as a `.co` or `.hsaco`.
    CodeObject,
    /// Clang's file of code objects for several GPUs.
    Bundle,
    /// Any other ELF file. HIP's have bundles in a section.
    HostObject,
}

impl Container {
    pub const TELLING_BYTES: usize = 24;

    /// By its first [`Self::TELLING_BYTES`]. They may have been read as text, as in the page.
    pub fn of(start: &[u8]) -> Option<Self> {
        const MACHINE: usize = 18;
        let is_at = |at: usize, mark: &[u8]| start.get(at..).is_some_and(|rest| rest.starts_with(mark));
        match start {
            // AMDGPU's number is 224, which is no UTF-8.
            [0x7f, b'E', b'L', b'F', ..] if is_at(MACHINE, &[224, 0]) || is_at(MACHINE, "\u{fffd}\0".as_bytes()) => {
                Some(Self::CodeObject)
            }
            [0x7f, b'E', b'L', b'F', ..] => Some(Self::HostObject),
            [b'C', b'C', b'O', b'B', _, 0, ..] => Some(Self::Bundle),
            _ => is_at(0, b"__CLANG_OFFLOAD_BUNDLE__").then_some(Self::Bundle),
        }
    }

    /// What it is, and how to get its assembly.
    pub fn advice(self, file: &str) -> String {
        let disassemble = |object: &str| {
            format!(
                "`llvm-objdump -d --symbolize-operands {object}` prints the assembly (add `--mattr=+wavefrontsize64` for \
                 wave64 from GFX10), and `llvm-readelf -h {object}` names the GPU"
            )
        };
        match self {
            Self::CodeObject => {
                format!("this is a code object, and only LLVM's tools can decode it: {}", disassemble(file))
            }
            Self::Bundle => format!(
                "this is a bundle of code objects, and only LLVM's tools can decode it: `clang-offload-bundler --type=o \
                 --list --input={file}` lists their IDs, and `clang-offload-bundler --type=o --unbundle --input={file} \
                 --targets=ID --output=k.co` takes one out; then {}",
                disassemble("k.co")
            ),
            Self::HostObject => format!(
                "this is an ELF object for the host, and only LLVM's tools can decode any GPU code in it: `llvm-objdump \
                 --offloading {file}` writes each code object beside it; then {}",
                disassemble(&format!("{file}.0.ID"))
            ),
        }
    }
}
