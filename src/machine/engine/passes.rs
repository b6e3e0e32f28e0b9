//! The engine's optimisations. Each can be turned off, to test it and to measure what it gains.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pass {
    /// Gives the game the smallest shape that holds it.
    SmallShape,
    /// Gives steps, single jumps and placements code of their own.
    Kernels,
    /// Makes one kernel of a node's placement, steps and hops.
    Fusion,
    /// Skips the captures by custody of a move that lands where it can take nothing.
    CaptureScreens,
    /// Finds the slides of every length at once.
    FilledSlides,
    /// Finds rows of three, and on a large board neighbours, by shifting the points of a regular board.
    PointBitboards,
    /// Turns a `when` about one point of a move into a limit on that point.
    ConditionsToLimits,
    /// Works out ahead of a loop the sets that cannot change in it.
    Hoisting,
    /// Stops a flood, a `keep` or a `can` as soon as the answer is known.
    EarlyExits,
    /// Tries no move against a forbid that no move could make hold.
    SleepingForbids,
    /// Tries only the moves that are drawn in random play, until one is legal.
    Sampling,
    /// Scores a turn of one move without playing it, where that cannot change the score.
    QuietTurns,
}

impl Pass {
    #[cfg(any(test, feature = "measure"))]
    pub(crate) const ALL: [Self; 12] = [
        Self::SmallShape,
        Self::Kernels,
        Self::Fusion,
        Self::CaptureScreens,
        Self::FilledSlides,
        Self::PointBitboards,
        Self::ConditionsToLimits,
        Self::Hoisting,
        Self::EarlyExits,
        Self::SleepingForbids,
        Self::Sampling,
        Self::QuietTurns,
    ];
}

/// A set of passes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Passes(u16);

impl Passes {
    pub(crate) fn contains(self, pass: Pass) -> bool {
        self.0 >> pass as u16 & 1 == 1
    }

    pub(super) fn insert(&mut self, pass: Pass) {
        self.0 |= 1 << pass as u16;
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    /// The passes that are turned off.
    pub(crate) disabled: Passes,
    /// Whether to use the processor's own bit instructions, if it has them.
    pub(crate) native: bool,
}

impl Tuning {
    #[cfg(any(test, feature = "measure"))]
    pub(crate) const NONE: Self = Self { disabled: Passes(u16::MAX), native: false };

    #[cfg(any(test, feature = "measure"))]
    pub(crate) fn without(mut self, pass: Pass) -> Self {
        self.disabled.insert(pass);
        self
    }
}

impl Default for Tuning {
    fn default() -> Self {
        Self { disabled: Passes::default(), native: true }
    }
}
