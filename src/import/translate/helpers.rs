//! The marks and defines that translations lean on.

use super::Writer;

/// In its clauses, `NAME` stands for its name and `BODY` for what the caller supplies.
pub(super) struct Helper {
    name: &'static str,
    clauses: &'static [&'static str],
}

pub(super) const PASSED: Helper = Helper {
    name: "passed",
    clauses: &[r#"(mark NAME (each-turn) (says "the points that the previous jump passed"))"#],
};

pub(super) const LAST_MOVED: Helper = Helper {
    name: "last-moved",
    clauses: &[
        r#"(mark NAME (says "the piece that moved last"))"#,
        "(after-turn (set NAME moved))",
    ],
};

pub(super) const MEMORY: Helper = Helper {
    name: "memory",
    clauses: &[r#"(counter NAME BODY (says "the state of the markers beside the board"))"#],
};

pub(super) const OVERSHOT: Helper = Helper {
    name: "overshot",
    clauses: &[
        r#"(mark NAME (each-turn) (says "a piece that the last jump did not stop right behind"))"#,
        r#"(must-end (none NAME) "the jump must stop right behind the last piece that it takes")"#,
    ],
};

pub(super) const FLOWN: Helper = Helper {
    name: "flown-past",
    clauses: &[r#"(mark NAME (each-turn) (says "a piece that a jump has landed well beyond"))"#],
};

impl Writer<'_> {
    /// Adds a helper to the rule file unless it is there, and gives its name.
    pub(super) fn helper(&mut self, helper: &Helper, body: &str) -> String {
        let key = (helper.name, body.to_owned());
        if let Some(name) = self.helpers.get(&key) {
            return name.clone();
        }
        let name = self.namespace.claim(helper.name, "rule");
        let clauses =
            helper.clauses.iter().map(|it| it.replace("NAME", &name).replace("BODY", body));
        self.helper_clauses.extend(clauses);
        self.helpers.insert(key, name.clone());
        name
    }
}
