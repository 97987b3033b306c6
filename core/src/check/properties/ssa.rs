//! Random programs in ACO's SSA, rich in accesses, barriers and interlocks.

use fastrand::Rng;

use super::skeleton::{self, Exit};

const START: &str = "s4: %1:s[0-3], s2: %2:s[4-5], s1: %3:s[6], v1: %4:v[0] = p_startpgm";

/// The temporaries that are defined on every path to a point.
#[derive(Clone)]
struct Pool {
    scalars: Vec<u32>,
    vectors: Vec<u32>,
}

struct Writer<'a> {
    rng: &'a mut Rng,
    pool: Pool,
    last_temp: u32,
}

pub fn generate(rng: &mut Rng) -> String {
    let shapes = skeleton::generate(rng);
    let mut writer = Writer { rng, pool: Pool { scalars: vec![3], vectors: vec![4] }, last_temp: 4 };
    let (mut pools, mut bodies) = (Vec::<Pool>::new(), Vec::new());
    for (number, shape) in shapes.iter().enumerate() {
        if let Some(dominator) = shape.dominator {
            writer.pool = pools[dominator].clone();
        }
        let phi = (shape.preds.len() > 1).then(|| writer.new_vector());
        let code: Vec<String> = (0..writer.rng.usize(2..24)).map(|_| writer.instruction()).collect();
        let exit = match shape.exit {
            Exit::Onward => format!("p_branch BB{}", number + 1),
            Exit::Branch(target) => format!("p_cbranch_z {}:scc BB{target}, BB{}", writer.scalar(), number + 1),
            Exit::End => "s_endpgm".into(),
        };
        bodies.push((phi, format!("p_logical_start\n{}\np_logical_end\n{exit}\n", code.join("\n"))));
        pools.push(writer.pool.clone());
    }
    let mut text = String::new();
    for (number, (shape, (phi, body))) in shapes.iter().zip(bodies).enumerate() {
        let incoming: Vec<String> = shape.preds.iter().map(|&pred| recent(rng, &pools[pred].vectors)).collect();
        let first = match phi {
            Some(result) => format!("{result} = p_phi {}", incoming.join(", ")),
            None if number == 0 => START.into(),
            None => String::new(),
        };
        text += &format!("{}{first}\n{body}", shape.heading(number));
    }
    text
}

fn recent(rng: &mut Rng, temps: &[u32]) -> String {
    format!("%{}", temps[rng.usize(temps.len().saturating_sub(6)..temps.len())])
}

impl Writer<'_> {
    fn scalar(&mut self) -> String {
        recent(self.rng, &self.pool.scalars)
    }

    fn new_vector(&mut self) -> String {
        self.last_temp += 1;
        self.pool.vectors.push(self.last_temp);
        format!("v1: %{}", self.last_temp)
    }

    fn new_scalar(&mut self) -> String {
        self.last_temp += 1;
        self.pool.scalars.push(self.last_temp);
        format!("s1: %{}", self.last_temp)
    }

    fn any(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.rng.usize(..choices.len())]
    }

    fn instruction(&mut self) -> String {
        let ([a, b], s) = ([(); 2].map(|()| recent(self.rng, &self.pool.vectors)), self.scalar());
        let storage = self.any(&["storage:buffer", "storage:buffer", "storage:image"]);
        let ordering = self.any(&["acquire", "release", "acquire,release"]);
        match self.rng.u32(..22) {
            0..=4 => format!("{} = {} {a}, {b}", self.new_vector(), self.any(&["v_add_f32", "v_mul_f32"])),
            5 => format!("{} = v_mul_f32 {s}, {a}", self.new_vector()),
            6 => format!("{} = s_mul_i32 {s}, 3", self.new_scalar()),
            7 => format!("{} = s_load_dword %2, {s}", self.new_scalar()),
            8 => format!("{} = s_buffer_load_dword %1, {s} storage:buffer semantics:reorder", self.new_scalar()),
            9..=12 => {
                let semantics = self.any(&[
                    "",
                    "",
                    "semantics:private,reorder",
                    "semantics:private",
                    "semantics:acquire",
                    "semantics:volatile",
                ]);
                format!("{} = buffer_load_dword %1, {a}, 0 offen {storage} {semantics}", self.new_vector())
            }
            13 | 14 => format!(
                "buffer_store_dword %1, {a}, 0, {b} offen {storage} {}",
                self.any(&["", "", "semantics:release"])
            ),
            15 => format!(
                "{} = buffer_atomic_add %1, {a}, 0, {b} offen glc {storage} semantics:atomic,rmw",
                self.new_vector()
            ),
            16 => format!("{} = ds_read_b32 {a} storage:shared", self.new_vector()),
            17 => format!("ds_write_b32 {a}, {b} storage:shared"),
            18 | 19 => {
                let (classes, meeting) =
                    (self.any(&["buffer", "shared", "buffer,image,shared"]), self.any(&["invocation", "workgroup"]));
                format!("p_barrier storage:{classes} semantics:{ordering} scope:workgroup exec_scope:{meeting}")
            }
            20 => self
                .any(&[
                    "p_pops_gfx9_overlapped_wave_wait_done",
                    "p_pops_gfx9_ordered_section_done",
                    "s_wait_event wait_export_ready",
                ])
                .into(),
            _ if self.rng.bool() => format!("exp {a}, {b}, {a}, {b} {}", self.any(&["pos0", "param0"])),
            _ => "s2: %0:exec = p_parallelcopy %2".into(),
        }
    }
}
