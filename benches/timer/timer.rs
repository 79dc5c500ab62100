//! Times one piece of work in Rust, and prints the time and the answer as JSON. `../run.py` calls
//! it.

use std::error::Error;
use std::hint::black_box;
use std::time::{Duration, Instant};

use oddsmith::{Budget, DiceSum, Distribution, Outcome, Outcomes, Roll, Sheet};
use serde_json::{Value, json};

const TIME_FOR_REPEATS: Duration = Duration::from_secs(1);
/// Of a longer table, only about so many rows are reported for checking.
const ROWS_REPORTED: usize = 3000;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let report = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["roll", roll] => {
            let (seconds, odds) = fastest(|| Roll::parse(roll)?.distribution(&Budget::default()));
            json!({"seconds": seconds, "answer": exact(&odds?)})
        }
        ["records", roll] => {
            let (seconds, odds) = fastest(|| Roll::parse(roll)?.outcomes(&Budget::default()));
            json!({"seconds": seconds, "answer": exact_records(&odds?)})
        }
        // Once, so that a small table has to get its pages from the system just as a large one
        // does.
        ["cold", roll] => {
            let (roll, before, start) = (Roll::parse(roll)?, peak_bytes()?, Instant::now());
            let odds = roll.distribution(&Budget::default())?;
            let seconds = start.elapsed().as_secs_f64();
            let bytes = peak_bytes()? - before;
            json!({"seconds": seconds, "bytes": bytes, "digits": odds.total().to_string().len()})
        }
        // Once, with a refusal as an answer like any other.
        ["work", text] => {
            let (sheet, budget, start) = (Sheet::parse(text)?, Budget::default(), Instant::now());
            let outcomes = sheet.rolls()[0].outcomes(&budget);
            json!({
                "seconds": start.elapsed().as_secs_f64(),
                "work": budget.work_done(),
                "bytes": peak_bytes()?,
                "refusal": outcomes.err().map(|error| error.to_string()),
            })
        }
        [step @ ("add" | "remove"), dice, faces] => {
            let sum = DiceSum::new(dice.parse()?, 1..=faces.parse()?, &Budget::default())?;
            let step = if step == "add" {
                DiceSum::add_die
            } else {
                DiceSum::remove_die
            };
            let (seconds, stepped) = fastest(|| step(&sum, &Budget::default()));
            json!({"seconds": seconds, "answer": exact(stepped?.distribution())})
        }
        ["copy", bytes] => {
            let source = vec![1u8; bytes.parse()?];
            json!({"seconds": fastest(|| black_box(&source).clone()).0})
        }
        ["program", program] => {
            let (seconds, outputs) = fastest(|| {
                let (sheet, budget) = (Sheet::parse(program)?, Budget::default());
                let rolls = sheet.rolls().iter();
                rolls.map(|roll| roll.distribution(&budget)).collect::<Result<Vec<_>, _>>()
            });
            json!({"seconds": seconds, "answers": Vec::from_iter(outputs?.iter().map(exact))})
        }
        #[cfg(feature = "eurydice")]
        ["eurydice", program] => {
            let (seconds, report) = fastest(|| eurydice_engine::Engine::new().run_source(program));
            if let Some(error) = report.diagnostics.first_error() {
                return Err(format!("{error:?}").into());
            }
            let answers = report.outputs.iter().map(|output| {
                let entries = output.distribution.entries();
                let chances = entries.map(|(value, chance)| (value[0], chance));
                json!({"chances": Vec::from_iter(chances)})
            });
            json!({"seconds": seconds, "answers": Vec::from_iter(answers)})
        }
        _ => return Err(
            "usage: timer roll|records|cold ROLL | add N F | remove N F | copy BYTES | program|eurydice|work TEXT"
                .into(),
        ),
    };
    println!("{report}");
    Ok(())
}

/// The least time of as many runs as fit, and the last result.
fn fastest<T>(work: impl Fn() -> T) -> (f64, T) {
    let (began, mut least) = (Instant::now(), Duration::MAX);
    loop {
        let start = Instant::now();
        let result = black_box(work());
        least = least.min(start.elapsed());
        if began.elapsed() > TIME_FOR_REPEATS {
            return (least.as_secs_f64(), result);
        }
    }
}

fn exact(odds: &Distribution) -> Value {
    let every = odds.outcomes().count().div_ceil(ROWS_REPORTED);
    let ways: Vec<_> = odds
        .outcomes()
        .step_by(every)
        .map(|(value, ways)| (value, ways.to_string()))
        .collect();
    json!({"total": odds.total().to_string(), "ways": ways})
}

/// A record is the list of its numbers.
fn exact_records(odds: &Outcomes) -> Value {
    let number = |(_, value): &(String, Outcome)| match value {
        Outcome::Number(number) => Some(*number),
        _ => None,
    };
    let mut ways = Vec::new();
    for (outcome, chance) in odds.iter() {
        if let Outcome::Record(fields) = outcome {
            ways.push((
                Vec::from_iter(fields.iter().map(number)),
                chance.ways().to_string(),
            ));
        }
    }
    json!({"total": odds.chance(|_| true).ways().to_string(), "ways": ways})
}

fn peak_bytes() -> Result<u64, Box<dyn Error>> {
    let status = std::fs::read_to_string("/proc/self/status")?;
    let kibibytes = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
    Ok(kibibytes.ok_or("no peak memory")?.trim().parse::<u64>()? * 1024)
}
