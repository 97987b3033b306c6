//! The command line.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use wavelens::{Options, Pass};

use crate::failure::Failure;
use crate::report;

/// Runs the instruction schedulers and hazard passes of AMD GPU compilers, and explains each decision.
#[derive(Parser)]
#[command(
    name = "wavelens",
    version,
    after_help = "Exit status: 0 fine; 1 `check` found something missing; 2 bad input or usage, an incomplete \
        check, or a result that its checker rejects."
)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub shared: Shared,
}

impl Arguments {
    /// Ends the process if they are wrong, or ask for help.
    pub fn read() -> Self {
        Self::try_parse().unwrap_or_else(|error| {
            // The message quotes the argument, which may be any file's name, so it is made from a clean copy.
            let clean = std::env::args_os().map(|argument| report::printable(&argument.to_string_lossy()));
            Self::try_parse_from(clean).err().unwrap_or(error).exit()
        })
    }
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// List the shaders by their estimated cycles, or with --shader say what stands out in one
    Overview(OverviewArguments),
    /// Print the program after the passes, in the input's dialect
    Run(FileAndPasses),
    /// Print each decision of the passes, one a line
    Trace(FileAndPasses),
    /// Print figures such as latency and register use: of the code as given, and after any passes named
    Stats(FileAndPasses),
    /// Find missing and over-strong waits and mitigations, in every shader or function
    Check(CheckArguments),
    /// Print figures with and without the switch or release given by --set, per shader and in total
    Compare(CompareArguments),
    /// Pair the shaders or functions of two files, and print how their figures and their code differ
    Diff(DiffArguments),
    /// Tell what happened to the instruction on a line and why, or why two did not pair
    Why(WhyArguments),
    /// List the rules, or describe one
    Rules {
        /// A rule's id, such as valu-trans-use, or its upstream name
        id: Option<String>,
    },
}

#[derive(Args)]
pub struct FileAndPasses {
    /// A RADV log, an ACO dump, assembly or MIR; - is standard input
    pub file: PathBuf,
    /// Any of pre-ra, allocate, vopd, ilp, wqm-switch, float-mode, waits, hazards, delays and si-blocks, in the order to run them
    #[arg(long = "pass", value_name = "P,P…", value_delimiter = ',')]
    pub passes: Vec<Pass>,
}

#[derive(Args)]
pub struct OverviewArguments {
    /// RADV logs, ACO dumps or assembly; - is standard input
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
}

#[derive(Args)]
pub struct CheckArguments {
    /// Assembly, a final ACO listing or a RADV log; - is standard input
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Show every finding, and what each needed wait or mitigation is for
    #[arg(long)]
    pub all: bool,
    /// Accept the findings in FILE, which an earlier `check --format json` printed
    #[arg(long, value_name = "FILE")]
    pub baseline: Option<PathBuf>,
}

#[derive(Args)]
pub struct CompareArguments {
    /// RADV logs, ACO dumps, assembly or MIR; - is standard input
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// The passes to run [default: the usual ones, and the one that the switch belongs to]
    #[arg(long = "pass", value_name = "P,P…", value_delimiter = ',')]
    pub passes: Vec<Pass>,
    /// List every affected shader, and not only the first ten
    #[arg(long)]
    pub all: bool,
}

#[derive(Args)]
pub struct DiffArguments {
    /// A RADV log, an ACO dump, assembly or MIR; - is standard input. --shader counts in this one
    pub before: PathBuf,
    /// The same code after the change
    pub after: PathBuf,
    /// Put this shader of AFTER, from 1, beside the one that --shader names, however unlike they are
    #[arg(long, value_name = "M")]
    pub with: Option<NonZeroUsize>,
    /// List every shader, and every row of a listing
    #[arg(long)]
    pub all: bool,
}

#[derive(Args)]
pub struct WhyArguments {
    #[command(flatten)]
    pub target: FileAndPasses,
    /// The instruction's line in the file, from 1. Given twice, it asks why the two are a VOPD pair, or are not
    #[arg(long = "line", value_name = "N", required = true)]
    pub lines: Vec<u32>,
}

#[derive(Args)]
#[command(next_help_heading = "Shared options")]
pub struct Shared {
    /// A Mesa name such as navi31, or an LLVM one such as gfx1100 [default: from the text, else a guess]
    #[arg(long, global = true)]
    gpu: Option<String>,
    /// Lanes per wave: 32 or 64 [default: from the text, else a guess]
    #[arg(long, global = true)]
    wave: Option<String>,
    /// Invocations per workgroup
    #[arg(long, global = true, value_name = "N")]
    workgroup_size: Option<String>,
    /// Shared memory per workgroup
    #[arg(long, global = true, value_name = "BYTES")]
    lds: Option<String>,
    /// Which shader or function of the file, from 1
    #[arg(long, global = true, value_name = "N")]
    pub shader: Option<NonZeroUsize>,
    /// A switch such as barriers=stop, or a fact such as compiler=mesa-26.1; may be repeated
    #[arg(long, global = true, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
    /// A directory in which to look for the files of `.include`; may be repeated
    #[arg(short = 'I', global = true, value_name = "DIR")]
    pub include: Vec<PathBuf>,
    /// Give an assembler symbol a value; may be repeated
    #[arg(long, global = true, value_name = "NAME=VALUE")]
    pub defsym: Vec<String>,
    /// The form of the output
    #[arg(long, global = true, value_enum, default_value_t = Format::Text)]
    pub format: Format,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    /// For code scanning; only `check` has it
    Sarif,
}

impl Shared {
    pub fn options(&self) -> Result<Options, Failure> {
        self.options_with(&self.set, [])
    }

    /// The flags such as `--gpu`, with `KEY=VALUE` assignments that give way to them and others that win over them.
    pub fn options_with<'a>(
        &self,
        weaker: impl IntoIterator<Item = &'a String>,
        stronger: impl IntoIterator<Item = &'a String>,
    ) -> Result<Options, Failure> {
        let flags =
            [("gpu", &self.gpu), ("wave", &self.wave), ("workgroup-size", &self.workgroup_size), ("lds", &self.lds)];
        let flags = flags.into_iter().filter_map(|(key, value)| Some(format!("{key}={}", value.as_ref()?)));
        let mut options = Options::default();
        for assignment in weaker.into_iter().cloned().chain(flags).chain(stronger.into_iter().cloned()) {
            let malformed = || Failure::Usage(format!("--set takes KEY=VALUE, not {assignment:?}"));
            let (key, value) = assignment.split_once('=').ok_or_else(malformed)?;
            options.set(key, value).map_err(|error| Failure::Usage(error.to_string()))?;
        }
        Ok(options)
    }

    /// For `run` and `stats`, whose named passes add to the code as it stands unless the user says otherwise.
    pub fn options_keeping(&self, passes: &[Pass]) -> Result<Options, Failure> {
        let mut options = self.options()?;
        if !passes.is_empty() && options.get("existing").is_none() {
            options.set("existing", "keep").map_err(|error| Failure::Usage(error.to_string()))?;
        }
        Ok(options)
    }
}
