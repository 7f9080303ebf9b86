//! The results, as rows of a Markdown table like that of docs/speed.md.

#[derive(Clone, Copy)]
pub enum Unit {
    Seconds,
    Named(&'static str),
}

pub const MIB: Unit = Unit::Named("MiB");

impl Unit {
    pub fn show(self, value: f64) -> String {
        match self {
            Self::Seconds if value < 1.0 => format!("{:.1} ms", 1000.0 * value),
            Self::Seconds => format!("{value:.2} s"),
            Self::Named(unit) => format!("{} {unit}", three_digits(value)),
        }
    }
}

/// What the earlier build made of a row.
pub enum Earlier {
    /// The row is not of a program's run.
    NotAsked,
    Failed,
    /// Its value, and ours as a multiple of that.
    Gave(f64, f64),
}

pub struct Row {
    pub work: String,
    pub value: f64,
    pub unit: Unit,
    pub beside: Vec<String>,
    pub earlier: Earlier,
    pub rounds: usize,
}

impl Row {
    pub fn new(work: &str, value: f64, unit: Unit) -> Self {
        let (work, beside) = (work.into(), Vec::new());
        Self { work, value, unit, beside, earlier: Earlier::NotAsked, rounds: 1 }
    }

    /// With the earlier build's value, or none if it failed.
    pub fn against(self, earlier: Option<f64>) -> Self {
        let earlier = earlier.map_or(Earlier::Failed, |old| Earlier::Gave(old, self.value / old));
        Self { earlier, ..self }
    }

    /// With another's value, and that as a multiple of ours.
    pub fn beside(mut self, name: &str, value: f64) -> Self {
        let ratio = three_digits(value / self.value);
        self.beside.push(format!("{name}: {} ({ratio}x)", self.unit.show(value)));
        self
    }
}

pub struct Report {
    /// Whether there are columns for an earlier build.
    pub compares: bool,
}

impl Report {
    pub fn heading(&self) {
        self.line(["Work", "Result", "Beside it", "Earlier", "Now / earlier", "Rounds"]);
        self.line(["---"; 6]);
    }

    pub fn group(&self, title: &str) {
        self.line([&format!("**{title}**"), "", "", "", "", ""]);
    }

    pub fn row(&self, row: Row) {
        let (earlier, ratio) = match row.earlier {
            Earlier::NotAsked => ("not compared".into(), String::new()),
            Earlier::Failed => ("cannot do this".into(), String::new()),
            Earlier::Gave(value, ratio) => (row.unit.show(value), format!("{ratio:.3}")),
        };
        let (value, beside) = (row.unit.show(row.value), row.beside.join("; "));
        self.line([&row.work, &value, &beside, &earlier, &ratio, &row.rounds.to_string()]);
    }

    fn line(&self, cells: [&str; 6]) {
        println!("| {} |", cells[..if self.compares { 6 } else { 3 }].join(" | "));
    }
}

fn three_digits(value: f64) -> String {
    let decimals = if value < 10.0 { 2 } else { usize::from(value < 100.0) };
    format!("{value:.decimals$}")
}
