//! Mutates a rule file by whole forms. A changed byte seldom gets past the parser, and these do.

use std::ops::Range;

/// Every form of the language stands in it, most of them several times.
const DONOR: &[u8] = include_bytes!("../docs/language.md");
const NUMBERS: [&str; 8] = ["0", "1", "2", "16", "64", "255", "9999", "-9999"];

/// Where the words and the bracketed forms of `text` lie.
fn forms(text: &[u8]) -> Vec<Range<usize>> {
    let (mut found, mut open, mut word) = (Vec::new(), Vec::new(), 0);
    for (at, &byte) in text.iter().enumerate() {
        if b"() \n".contains(&byte) {
            found.extend((word < at && !open.is_empty()).then_some(word..at));
            word = at + 1;
        }
        match byte {
            b'(' => open.push(at),
            b')' => found.extend(open.pop().map(|start| start..at + 1)),
            _ => {}
        }
    }
    found
}

/// `text` with one form dropped, replaced, or joined by another.
pub(crate) fn graft(text: &[u8], seed: u32) -> Option<Vec<u8>> {
    let mut state = u64::from(seed);
    let mut below = |bound: usize| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        ((state >> 33) as usize).checked_rem(bound)
    };
    let own = forms(text);
    let site = own[below(own.len())?].clone();
    let source = [text, DONOR][below(2)?];
    let offers = forms(source);
    let scion = match below(8)? {
        0 => &[][..],
        1 => NUMBERS[below(NUMBERS.len())?].as_bytes(),
        _ => &source[offers[below(offers.len())?].clone()],
    };
    let kept = [site.start, site.end][below(2)?];
    Some([&text[..kept], b" ", scion, b" ", &text[site.end..]].concat())
}
