//! Seeded play of a ZRF: games from the start, and games whose pieces are scattered now and then.

use std::rc::Rc;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::problem::Result;
use super::survey::Survey;
use super::zrf::{Goal, Man, Move, Script, State, Turn};
use crate::diagnostic::Span;

/// How many positions a long game visits.
const GAME_LENGTH: usize = 160;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Arrival {
    Start,
    /// By one of the turns of the previous visit.
    Turn,
    /// The position of the previous visit, with its pieces elsewhere and no past.
    Scattered,
}

pub(super) struct Visit<'a> {
    pub(super) arrival: Arrival,
    pub(super) state: State,
    pub(super) openings: Vec<Move<'a>>,
    /// `None` if there are too many to list.
    pub(super) turns: Option<Rc<[Turn]>>,
    /// Once the game is over: the winner, if any, and the clause that says so.
    pub(super) result: Option<(Option<usize>, Span)>,
}

pub(super) struct Walk<'a> {
    script: &'a Script,
    pub(super) random: Pcg64Mcg,
    games: usize,
    /// The positions that this game has yet to visit.
    left: usize,
    /// For so many turns the players take back their moves, since chance seldom repeats a position.
    shuttles: usize,
    /// The position in which the opening turns were over.
    entry: Option<State>,
    history: Vec<State>,
    choices: Rc<[Turn]>,
    homes: Homes,
    /// Whether scattered pieces crowd round a landmark.
    seeks_landmarks: bool,
}

/// Where a survey has seen play, as lists. They are made again only when it has seen more.
#[derive(Default)]
struct Homes {
    extent: usize,
    playing: Vec<usize>,
    by_man: Vec<Home>,
}

#[derive(Clone)]
struct Home {
    man: Man,
    positions: Vec<usize>,
    /// Grows with the piece's reach, up to where there is room enough.
    room: usize,
}

impl Homes {
    fn update(&mut self, survey: &Survey) {
        let extent = survey.playing.len() + survey.reached();
        if extent != self.extent {
            let by_man = survey.reach.iter().map(|(&man, reach)| Home {
                man,
                positions: Vec::from_iter(reach & &survey.playing),
                room: reach.len().min(4),
            });
            let playing = survey.playing.iter().copied().collect();
            *self = Self { extent, playing, by_man: by_man.collect() };
        }
    }
}

impl<'a> Walk<'a> {
    pub(super) fn new(script: &'a Script, seed: u64) -> Self {
        let random = Pcg64Mcg::seed_from_u64(seed);
        let (games, left, shuttles, entry, history, choices, homes) = Default::default();
        let seeks_landmarks = false;
        Self {
            script,
            random,
            games,
            left,
            shuttles,
            entry,
            history,
            choices,
            homes,
            seeks_landmarks,
        }
    }

    /// Rules have their exceptions at landmarks, where chance seldom brings a lone piece on a large board.
    pub(super) fn at_landmarks(script: &'a Script, seed: u64) -> Self {
        Self { seeks_landmarks: true, ..Self::new(script, seed) }
    }

    pub(super) fn next(&mut self, survey: &Survey) -> Result<Visit<'a>> {
        let (script, (arrival, state)) = (self.script, self.advance(survey));
        if arrival != Arrival::Turn {
            self.history.clear();
        }
        if self.entry.is_none() && state.slot >= script.repeat {
            self.entry = Some(state.clone());
        }
        self.history.push(state.clone());
        let times = self.history.iter().filter(|it| it.repeats(&state)).count();
        let openings = script.openings(&state)?;
        let turns = script.turns(&state, &openings)?.map(Rc::<[Turn]>::from);
        let blocked = turns.as_ref().is_some_and(|turns| turns.is_empty());
        let ending = script.ending(&state, blocked, times).map(|it| (it.winner, it.span));
        let result = ending.or(blocked.then_some((None, script.span)));
        self.choices = turns.clone().filter(|_| result.is_none()).unwrap_or_default();
        script.spend(200 + self.choices.len() * 100);
        Ok(Visit { arrival, state, openings, turns, result })
    }

    fn advance(&mut self, survey: &Survey) -> (Arrival, State) {
        self.left = self.left.saturating_sub(1);
        self.shuttles = self.shuttles.saturating_sub(1);
        let scatters = self.games % 16 != 1 && self.left > 0;
        let is_due =
            self.choices.is_empty() || self.shuttles == 0 && self.random.random_ratio(1, 2);
        if scatters
            && is_due
            && let Some(state) = self.scatter(survey)
        {
            self.shuttles = if self.random.random_ratio(1, 40) { 10 } else { 0 };
            return (Arrival::Scattered, state);
        }
        let back = self.history.iter().nth_back(1).and_then(|it| it.last_from);
        let back = self.choices.iter().find(|it| self.shuttles > 0 && it.after.last_to == back);
        if let Some(turn) = back.or(self.choices.choose(&mut self.random)).filter(|_| self.left > 0)
        {
            return (Arrival::Turn, turn.after.clone());
        }
        // Opening turns are never scattered, so they get short games of their own.
        self.games += 1;
        let is_short = self.games % 4 != 1 && self.script.repeat > 0;
        self.left = self.script.repeat + if is_short { 1 } else { GAME_LENGTH };
        self.entry = None;
        (Arrival::Start, self.script.start.clone())
    }

    /// Puts the game's pieces at random where their kinds have been seen, some promoted and some
    /// captured. What stands beside the board, the reserves and the turn stay as they are.
    fn scatter(&mut self, survey: &Survey) -> Option<State> {
        let (script, entry, random) = (self.script, self.entry.as_ref()?, &mut self.random);
        let mut state = self.history.last()?.clone();
        (state.last_from, state.last_to, state.lost) = (None, None, Vec::new());
        self.homes.update(survey);
        let Homes { playing, by_man, .. } = &self.homes;
        let mut men: Vec<Man> = playing.iter().filter_map(|&at| entry.man(at)).collect();
        for &(man, count) in &entry.reserves {
            men.extend((state.reserve(man)..count).map(|_| man));
        }
        playing.iter().for_each(|&at| state.cells[at] = None);

        let is_needed = |man: Man| {
            let mut goals = script.endings.iter().flat_map(|it| it.goal.parts());
            !survey.mortal.contains(&man)
                || goals.any(|goal| matches!(goal, Goal::Captured(kind) if *kind == man.kind))
        };
        let needed: Vec<Man> = survey.reach.keys().copied().filter(|&it| is_needed(it)).collect();
        let kept = [(); 2].map(|()| *[1, 3, 5, 7, 10, 10].choose(random).unwrap_or(&10));
        men.retain(|man| {
            needed.contains(man) || random.random_ratio(kept[usize::from(man.owner % 2)], 10)
        });
        let promoted = *[0, 1, 2, 5].choose(random)?;
        for man in &mut men {
            while random.random_ratio(promoted, 10) {
                let ranks = survey.promotions.iter().filter(|it| it.0 == *man);
                let Some(&rank) = ranks.map(|it| it.1).collect::<Vec<_>>().choose(random) else {
                    break;
                };
                *man = rank;
            }
        }

        // Crowds make rare captures and blockades common. The scarcest pieces go in the middle.
        let mut homes = by_man.clone();
        let home = |man: &Man| by_man.iter().position(|it| it.man == *man);
        let mut counts = vec![0; homes.len()];
        men.iter().try_for_each(|man| home(man).map(|home| counts[home] += 1))?;
        men.sort_by_key(|man| home(man).map(|home| (homes[home].room, counts[home])));
        let tries: &[usize] = if self.seeks_landmarks { &[24] } else { &[1, 1, 4, 24] };
        let (mut centre, tries) = (None, *tries.choose(random)?);
        for man in men {
            let free = &homes[home(&man)?].positions;
            let place = |at: usize| script.board.centres[at].unwrap_or_default();
            let distance = |at: &usize| {
                centre.map_or(0.0, |(x, y): (f64, f64)| {
                    (place(*at).0 - x).abs() + (place(*at).1 - y).abs()
                }) as u32
            };
            script.spend(free.len() + tries);
            let first =
                (self.seeks_landmarks && centre.is_none()).then(|| landmark(script, free, random));
            let nearest =
                || (0..tries).filter_map(|_| free.choose(random).copied()).min_by_key(distance);
            match first.flatten().or_else(nearest) {
                Some(at) => {
                    state.cells[at] = Some(script.fresh(man));
                    centre = centre.or(Some(place(at)));
                    for Home { positions, .. } in &mut homes {
                        positions.binary_search(&at).map(|index| positions.remove(index)).ok();
                    }
                }
                None if needed.contains(&man) => return None,
                None => {}
            }
        }
        Some(state)
    }
}

/// One of the `free` positions that the rules single out. Small sets are picked as often as large ones.
fn landmark(script: &Script, free: &[usize], random: &mut Pcg64Mcg) -> Option<usize> {
    let is_free = |at: &usize| free.binary_search(at).is_ok();
    let inside = |set: &Vec<usize>| Vec::from_iter(set.iter().copied().filter(is_free));
    let sets = script.landmarks.iter().map(inside).filter(|it| !it.is_empty());
    sets.collect::<Vec<_>>().choose(random)?.choose(random).copied()
}
