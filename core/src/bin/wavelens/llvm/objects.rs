//! Takes the code objects out of a binary file, and makes a listing of each.

use std::fs::{self, File};
use std::io::Read;

use wavelens::encoded::{Container, is_same_gpu};
use wavelens::limits::{CODE_OBJECTS, INFLATED_BUNDLE_BYTES};

use super::workshop::{Trouble, Workshop};

const INPUT: &str = "input";

pub struct CodeObjects {
    workshop: Workshop,
    members: Vec<Member>,
}

struct Member {
    file: String,
    /// The GPU that a bundle says it is for. A lone code object has none.
    gpu: Option<String>,
}

pub struct Listing {
    /// The disassembly, with directives after it, so that its lines keep the numbers that the tool gives them.
    pub text: String,
    /// What prints that disassembly.
    pub command: String,
    /// Whether its code has places that a linker has yet to fill in.
    pub is_unlinked: bool,
}

impl CodeObjects {
    /// Of several, only those for `gpu` are kept.
    pub fn unpack(container: Container, bytes: &[u8], gpu: Option<&str>) -> Result<Self, Trouble> {
        if container != Container::CodeObject && inflated_sizes(bytes).any(|size| size > INFLATED_BUNDLE_BYTES) {
            let limit = INFLATED_BUNDLE_BYTES >> 20;
            return Err(Trouble::Unsuitable(format!("a bundle in it unpacks to more than the limit of {limit} MB")));
        }
        let workshop = Workshop::new()?;
        fs::write(workshop.path(INPUT), bytes)?;
        let mut members = match container {
            Container::CodeObject => vec![Member { file: INPUT.into(), gpu: None }],
            Container::Bundle => unbundle(&workshop)?,
            Container::HostObject => extract(&workshop)?,
        };
        let mut gpus: Vec<String> = members.iter().filter_map(|member| member.gpu.clone()).collect();
        gpus.sort();
        gpus.dedup();
        if let Some(wanted) = gpu.filter(|_| gpus.len() > 1) {
            members.retain(|member| member.gpu.as_deref().is_some_and(|own| is_same_gpu(own, wanted)));
            if members.is_empty() {
                return Err(Trouble::Unsuitable(format!("it has code for {}, but not for {wanted}", gpus.join(", "))));
            }
        }
        Ok(Self { workshop, members })
    }

    pub fn count(&self) -> usize {
        self.members.len()
    }

    /// What tells a member from the others: `[gfx942]`, or `[gfx942#2]` for the second of that GPU.
    pub fn label(&self, index: usize) -> String {
        let gpu = &self.members[index].gpu;
        match (gpu, self.members[..index].iter().filter(|earlier| earlier.gpu == *gpu).count()) {
            (None, _) => String::new(),
            (Some(gpu), 0) => format!("[{gpu}]"),
            (Some(gpu), earlier) => format!("[{gpu}#{}]", earlier + 1),
        }
    }

    /// Nothing, if the member holds only data. `wave` is the user's choice.
    pub fn listing(&self, index: usize, wave: Option<&str>) -> Result<Option<Listing>, Trouble> {
        let (workshop, file, mut start) = (&self.workshop, self.members[index].file.as_str(), Vec::new());
        File::open(workshop.path(file))?.take(64).read_to_end(&mut start)?;
        if Container::of(&start) != Some(Container::CodeObject) {
            return Err(Trouble::Unsuitable(
                "it holds no machine code, but perhaps bitcode that is not linked yet".into(),
            ));
        }
        let names_gpu = |headers: &str| target(headers).map(drop).ok_or("it does not know this object's GPU");
        let headers =
            workshop.run_until("llvm-readelf", &["--file-header", "--section-headers", "--notes", file], &names_gpu)?;
        let target = target(&headers).unwrap_or_default();
        let gpu = format!("--mcpu={}", target.split(':').next().unwrap_or_default());
        let constants = workshop.run("llvm-objdump", &["-d", "--section=.rodata", &gpu, file])?;
        let facts = descriptors(&constants) + &metadata(&headers);

        let states = |lines: [&str; 2]| {
            facts.lines().any(|line| lines.iter().any(|wanted| line.split_whitespace().eq(wanted.split(' '))))
        };
        let has_32 = states([".wavefront_size: 32", ".amdhsa_wavefront_size32 1"]);
        let has_64 = states([".wavefront_size: 64", ".amdhsa_wavefront_size32 0"]);
        if has_32 && has_64 && wave.is_none() {
            return Err(Trouble::Unsuitable(
                "it has kernels of both wave sizes; choose with --wave and --shader".into(),
            ));
        }
        let is_wave64 = wave.map_or(has_64, |lanes| lanes == "64") && target.starts_with("gfx1");
        let has_section = |start: &str| {
            headers.lines().filter_map(|line| line.split_once("] ")).any(|(_, name)| name.starts_with(start))
        };
        let mut flags = vec!["-d", "--symbolize-operands"];
        flags.extend(has_section(".debug_line").then_some("-l"));
        flags.extend(is_wave64.then_some("--mattr=+wavefrontsize64"));
        let code = workshop.run("llvm-objdump", &[&flags[..], &[&gpu, file]].concat())?;
        let command = format!("llvm-objdump {}", flags.join(" "));
        let is_unlinked = has_section(".rela.text") || has_section(".rel.text");
        let text = format!("{code}\n.amdgcn_target \"amdgcn-amd-amdhsa--{target}\"\n{facts}");
        Ok(code.contains("Disassembly of section").then_some(Listing { text, command, is_unlinked }))
    }
}

/// The `gfx942` of `hipv4-amdgcn-amd-amdhsa--gfx942:xnack-`. The host's part has none.
fn gpu_of(id: &str) -> Option<String> {
    let (_, device) = id.split_once("amdg")?;
    Some(device.find("gfx").map_or("an unnamed GPU", |at| device[at..].split(':').next().unwrap_or_default()).into())
}

/// What the header of each compressed bundle in a file says that it unpacks to.
fn inflated_sizes(bytes: &[u8]) -> impl Iterator<Item = u64> {
    memchr::memmem::find_iter(bytes, b"CCOB").filter_map(|at| {
        // After the mark come a version and a method of compression, and from version 2 the packed size.
        let ([version, 0, 0 | 1, 0], sizes) = bytes[at + 4..].split_first_chunk()? else { return None };
        Some(match version {
            1 => u32::from_le_bytes(*sizes.first_chunk()?).into(),
            2 => u32::from_le_bytes(*sizes.get(4..)?.first_chunk()?).into(),
            3 => u64::from_le_bytes(*sizes.get(8..)?.first_chunk()?),
            _ => return None,
        })
    })
}

fn admit(count: usize) -> Result<(), Trouble> {
    let refusal = || Trouble::Unsuitable(format!("it has more than the limit of {CODE_OBJECTS} code objects"));
    if count > CODE_OBJECTS { Err(refusal()) } else { Ok(()) }
}

fn unbundle(workshop: &Workshop) -> Result<Vec<Member>, Trouble> {
    const TOOL: &str = "clang-offload-bundler";
    let input = format!("--input={INPUT}");
    let list = workshop.run(TOOL, &["--type=o", "--list", &input])?;
    let mut ids: Vec<&str> = list.lines().filter(|id| gpu_of(id).is_some()).collect();
    admit(ids.len())?;
    // The tool lists them in no fixed order.
    ids.sort_unstable();
    let files: Vec<String> = (0..ids.len()).map(|index| format!("{index}.co")).collect();
    if !ids.is_empty() {
        let outputs = files.iter().map(|file| format!("--output={file}"));
        let named: Vec<String> = [input, format!("--targets={}", ids.join(","))].into_iter().chain(outputs).collect();
        workshop.run(
            TOOL,
            &["--type=o", "--unbundle"].into_iter().chain(named.iter().map(String::as_str)).collect::<Vec<_>>(),
        )?;
    }
    Ok(files.into_iter().zip(ids).map(|(file, id)| Member { file, gpu: gpu_of(id) }).collect())
}

fn extract(workshop: &Workshop) -> Result<Vec<Member>, Trouble> {
    // The tool writes `input.0.ID` for each part of the first bundle, and so on.
    let parts = || {
        let number = |file: &str| file.strip_prefix(INPUT)?.split(['.', ':']).nth(1)?.parse::<u32>().ok();
        let mut files: Vec<(u32, String)> = workshop.files().filter_map(|file| Some((number(&file)?, file))).collect();
        files.sort();
        files
    };
    let finds_any = |_: &str| if parts().is_empty() { Err("it found no GPU code in the file") } else { Ok(()) };
    workshop.run_until("llvm-objdump", &["--offloading", INPUT], &finds_any)?;
    let members = parts().into_iter().map(|(_, file)| Member { gpu: gpu_of(&file), file });
    let members: Vec<Member> = members.filter(|member| member.gpu.is_some()).collect();
    admit(members.len()).map(|()| members)
}

/// `gfx942:xnack-`, from `Flags: 0x64c, gfx942, xnack-, sramecc`. A feature with no sign may be on or off.
fn target(headers: &str) -> Option<String> {
    let flags = headers.lines().find_map(|line| line.trim().strip_prefix("Flags:"))?.split(',').map(str::trim);
    let gpu = flags.clone().find(|flag| flag.starts_with("gfx"))?;
    let feature = |name: &str| flags.clone().find(|flag| matches!(flag.strip_prefix(name), Some("+" | "-")));
    Some([Some(gpu), feature("sramecc"), feature("xnack")].into_iter().flatten().collect::<Vec<_>>().join(":"))
}

/// The `.amdhsa_kernel` blocks among the disassembled constants.
fn descriptors(constants: &str) -> String {
    let lines = constants
        .lines()
        .filter(|line| [".amdhsa_", ".end_amdhsa_"].iter().any(|start| line.trim().starts_with(start)));
    lines.flat_map(|line| [line, "\n"]).collect()
}

/// The notes' YAML, as an assembler takes it.
fn metadata(headers: &str) -> String {
    let lines = headers.lines().skip_while(|line| !line.contains("AMDGPU Metadata:")).skip(1);
    let lines = lines.filter(|line| !["---", "..."].contains(&line.trim()));
    let yaml: String = lines.flat_map(|line| [line, "\n"]).collect();
    format!(".amdgpu_metadata\n{yaml}.end_amdgpu_metadata\n")
}
