//! `cargo bench --features measure --bench matches`

const DOCUMENTED: [&str; 10] = [
    "bagh-chal",
    "len-choa",
    "hat-diviyan-keliya",
    "demala-diviyan-keliya",
    "pulijudam",
    "refaya",
    "meurimueng-rimueng-do",
    "rimau-rimau",
    "monk-and-water",
    "sixteen-rebels",
];

/// Games that one side wins by force.
const SOLVED: [&str; 2] = ["len-choa", "jeu-militaire"];

fn main() {
    hunt::measure::matches::main(&DOCUMENTED, &SOLVED);
}
