//! What has been learned, as bytes. docs/formats.md has the layout.

use std::sync::{Arc, PoisonError};

use super::knowledge::Model;
use super::network::{Architecture, Network};
use crate::game::{Error, ErrorKind, Game};
use crate::machine::Machine;
use crate::solve::retrograde as solve;

const MAGIC: &[u8; 8] = b"huntnet\n";
/// Changes with the layout, and with the meaning of the weights.
const VERSION: u16 = 2;

/// Identifies all that learning depends on. The solver's fingerprint leaves out the start, and the
/// order of the lines, which is the order of the moves.
fn rules_key(machine: &Machine) -> [u8; 20] {
    let (rules, mut rest) = (&machine.rules, crc32fast::Hasher::new());
    for line in &rules.board.lines {
        line.points.iter().for_each(|point| rest.update(&[1, point.0]));
        rest.update(&[0]);
    }
    let start = machine.start();
    for pile in &start.pieces {
        rest.update(&pile.map_or([0; 2], |(piece, height)| [piece.0, height]));
    }
    rest.update(&start.reserves);
    rest.update(&[start.side().index() as u8]);
    start.counters.iter().for_each(|counter| rest.update(&counter.to_le_bytes()));
    start.marks.iter().flat_map(|mark| mark.0).for_each(|word| rest.update(&word.to_le_bytes()));
    let mut key = [0; 20];
    key[..16].copy_from_slice(&solve::rules_fingerprint(machine));
    key[16..].copy_from_slice(&rest.finalize().to_le_bytes());
    key
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    bytes.split_off(..N)?.try_into().ok()
}

impl Model {
    fn write(&self, bytes: &mut Vec<u8>) {
        bytes.extend(self.plies.to_le_bytes());
        bytes.extend(self.trial.map(|games| games as u8));
        bytes.push(self.network.is_some().into());
        self.network.iter().for_each(|network| network.write(bytes));
    }

    fn read(architecture: &Arc<Architecture>, bytes: &mut &[u8]) -> Option<Self> {
        let plies = u64::from_le_bytes(take(bytes)?).min(u64::MAX / 2);
        let trial = take::<3>(bytes)?.map(u32::from);
        let network = match take(bytes)? {
            [0] => None,
            [1] => Some(Network::read(Arc::clone(architecture), bytes)?),
            _ => return None,
        };
        Some(Self { network, is_too_costly: false, plies, trial })
    }
}

/// Why some bytes cannot be used.
enum Flaw {
    NotLearning,
    OtherVersion,
    OtherRules,
    Damaged,
}

impl From<Flaw> for Error {
    fn from(flaw: Flaw) -> Self {
        let why = match flaw {
            Flaw::NotLearning => "it is not what `hunt` learned",
            Flaw::OtherVersion => "another version of `hunt` wrote it",
            Flaw::OtherRules => "it belongs to other rules",
            Flaw::Damaged => "it is damaged",
        };
        Self::new(ErrorKind::Damaged, format!("cannot use what was learned: {why}"))
    }
}

impl Game {
    /// A name under which to keep [`export_learning`](Self::export_learning), fit for a file. It
    /// changes with the rules and with the release of `hunt`, but not with names or comments.
    pub fn learning_key(&self) -> String {
        let hex = rules_key(self.machine()).map(|byte| format!("{byte:02x}")).concat();
        format!("{hex}-{VERSION}-{}", env!("CARGO_PKG_VERSION"))
    }

    /// What has been learned, if anything has.
    pub fn export_learning(&self) -> Option<Vec<u8>> {
        let (machine, known) = (self.machine(), self.knowledge());
        let standard = known.standard().filter(|model| model.network.is_some())?;
        let mut bytes = [&MAGIC[..], &VERSION.to_le_bytes(), &rules_key(machine)].concat();
        standard.write(&mut bytes);
        if let Some(extended) = known.best().filter(|best| !Arc::ptr_eq(best, &standard)) {
            extended.write(&mut bytes);
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        Some(bytes)
    }

    /// Takes on what [`export_learning`](Self::export_learning) gave for the same rules, except
    /// where as much is known already.
    pub fn import_learning(&self, bytes: &[u8]) -> Result<(), Error> {
        let (machine, known) = (self.machine(), self.knowledge());
        let mut body = bytes.strip_prefix(MAGIC).ok_or(Flaw::NotLearning)?;
        if take(&mut body).ok_or(Flaw::Damaged)? != VERSION.to_le_bytes() {
            return Err(Flaw::OtherVersion.into());
        }
        let (mut body, checksum) = body.split_last_chunk().ok_or(Flaw::Damaged)?;
        if crc32fast::hash(&bytes[..bytes.len() - 4]).to_le_bytes() != *checksum {
            return Err(Flaw::Damaged.into());
        }
        if take(&mut body) != Some(rules_key(machine)) {
            return Err(Flaw::OtherRules.into());
        }
        let architecture = Arc::new(Architecture::of(machine));
        let standard = Model::read(&architecture, &mut body).ok_or(Flaw::Damaged)?;
        let longer =
            (!body.is_empty()).then(|| Model::read(&architecture, &mut body).ok_or(Flaw::Damaged));
        let longer = longer.transpose()?;
        if !body.is_empty() {
            return Err(Flaw::Damaged.into());
        }
        known.standard.get_or_init(|| Arc::new(standard));
        let mut extended = known.extended.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(longer) =
            longer.filter(|it| extended.as_ref().is_none_or(|known| known.plies < it.plies))
        {
            *extended = Some(Arc::new(longer));
        }
        Ok(())
    }
}
