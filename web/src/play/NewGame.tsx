import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Diagram } from "../board/drawing";
import { openRecord } from "../keep/files";
import { quick } from "../library/client";
import type { Rules, Seating } from "../library/types";
import { Dialog } from "../ui/Dialog";
import { Problem, messageOf, sentence } from "../ui/Notices";
import { useAsync } from "../ui/tasks";
import { SeatingFields } from "./Seating";

interface Props {
  title: string;
  rules: Rules;
  onClose: () => void;
  /** Offers to open the rules in the editor. */
  onEdit?: () => void;
}

/** Chooses a game's variants, options and players, and starts it. */
export function NewGame({ title, rules: first, onClose, onEdit }: Props): JSX.Element {
  const [rules, setRules] = useState(first);
  const [seating, setSeating] = useState<Seating>({ seats: ["person", "computer"], level: 3 });
  const [failure, setFailure] = useState<string>();
  const { value: preview, error } = useAsync(() => quick.call("preview", { rules }), [rules]);
  const { variants = [], options = {} } = rules;
  const toggle = (name: string, chosen: boolean): void => {
    const others = variants.filter((other) => other !== name);
    setRules({ ...rules, variants: chosen ? [...others, name] : others });
  };
  const set = (name: string, value: string): void =>
    setRules({ ...rules, options: { ...options, [name]: value } });
  const start = (event: Event): void => {
    event.preventDefault();
    quick
      .call("begin", { rules, seating })
      .then(openRecord)
      .catch((reason) => setFailure(messageOf(reason)));
  };
  const problem = error ?? failure;
  return (
    <Dialog title={title} onClose={onClose}>
      {preview && (
        <form class="new-game" onSubmit={start}>
          <Diagram drawing={preview.drawing} board={preview.position.board} />
          {preview.info.origin && <p class="muted">{preview.info.origin}</p>}
          <SeatingFields players={preview.info.players} value={seating} onChange={setSeating} />
          {preview.info.variants.length + preview.info.options.length > 0 && (
            <details>
              <summary>Variants and options</summary>
              {preview.info.variants.map(({ name, help }) => (
                <label key={name} class="check">
                  <input
                    type="checkbox"
                    checked={variants.includes(name)}
                    onChange={(event) => toggle(name, event.currentTarget.checked)}
                  />
                  {help ? sentence(help) : name}
                </label>
              ))}
              {preview.info.options.map(({ name, help, value }) => (
                <label key={name} class="check">
                  {typeof value === "boolean" ? (
                    <input
                      type="checkbox"
                      checked={name in options ? options[name] === "yes" : value}
                      onChange={(event) => set(name, event.currentTarget.checked ? "yes" : "no")}
                    />
                  ) : (
                    <input
                      type="number"
                      value={options[name] ?? value}
                      onChange={(event) => set(name, event.currentTarget.value)}
                    />
                  )}
                  {help ? sentence(help) : name}
                </label>
              ))}
            </details>
          )}
          <div class="row">
            <button class="primary grow" disabled={error !== undefined}>
              Start
            </button>
            {onEdit && (
              <button type="button" onClick={onEdit}>
                Make a variant
              </button>
            )}
          </div>
        </form>
      )}
      {problem && <Problem text={problem} />}
    </Dialog>
  );
}
