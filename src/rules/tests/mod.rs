use super::*;
#[test]
fn scratch() {
    let mut games: Vec<String> = library::names().into_iter().map(String::from).collect();
    games.extend(
        std::fs::read_dir("tests/recorded")
            .unwrap()
            .map(|e| e.unwrap().path().display().to_string()),
    );
    for name in games {
        let book = Rulebook::open(&name);
        for v in std::iter::once(vec![]).chain(book.variants().into_iter().map(|v| vec![v])) {
            let c = book.check(&Choices { variants: v.clone(), settings: vec![] });
            for d in &c.report.diagnostics {
                println!(
                    "{name} {v:?} {} {} {:?} {:?}",
                    d.code,
                    d.message,
                    d.labels
                        .iter()
                        .map(|(s, t)| (
                            c.report.files[s.file.0 as usize].text[s.range()]
                                .chars()
                                .take(50)
                                .collect::<String>(),
                            t
                        ))
                        .collect::<Vec<_>>(),
                    d.help
                );
            }
        }
    }
}
