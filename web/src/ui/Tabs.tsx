import type { ComponentChildren, JSX } from "preact";
import { useId, useState } from "preact/hooks";

/** Panels stay mounted while hidden, so that work in one goes on. */
export function Tabs({ panels }: { panels: Record<string, ComponentChildren> }): JSX.Element {
  const names = Object.keys(panels);
  const [chosen, setChosen] = useState(0);
  const id = useId();
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowRight: 1, ArrowLeft: names.length - 1 }[event.key];
    if (step === undefined) return;
    const next = (chosen + step) % names.length;
    setChosen(next);
    document.getElementById(`${id}-tab-${next}`)?.focus();
  };
  return (
    <div class="tabs">
      <div role="tablist" onKeyDown={onKeyDown}>
        {names.map((name, index) => (
          <button
            key={name}
            role="tab"
            id={`${id}-tab-${index}`}
            aria-controls={`${id}-panel-${index}`}
            aria-selected={index === chosen}
            tabIndex={index === chosen ? 0 : -1}
            onClick={() => setChosen(index)}
          >
            {name}
          </button>
        ))}
      </div>
      {names.map((name, index) => (
        <div
          key={name}
          role="tabpanel"
          id={`${id}-panel-${index}`}
          aria-labelledby={`${id}-tab-${index}`}
          tabIndex={0}
          hidden={index !== chosen}
        >
          {panels[name]}
        </div>
      ))}
    </div>
  );
}
