import type { LucideIcon } from "lucide-react";
import { type CSSProperties, type KeyboardEvent, type ReactNode, useRef, useState } from "react";
import "./menu.css";

const ITEM_HEIGHT = 34;

interface MenuItem {
  icon: LucideIcon;
  text: string;
  choose: () => void;
}

interface Props {
  label: string;
  /** What the button shows. */
  face: ReactNode;
  className?: string;
  disabled?: boolean;
  items: MenuItem[];
}

const focusFirst = (list: HTMLElement | null) => list?.querySelector("button")?.focus();

/** Fixed to the window, so that no scrolling parent clips it, and above its button where there is no room below. */
function placeBeside(button: HTMLElement, items: number): CSSProperties {
  const { top, bottom, right } = button.getBoundingClientRect();
  const fitsBelow = bottom + (items + 1) * ITEM_HEIGHT < window.innerHeight;
  const upright = fitsBelow ? { top: bottom + 4 } : { bottom: window.innerHeight - top + 4 };
  return { ...upright, right: window.innerWidth - right };
}

export function Menu({ label, face, className, disabled, items }: Props) {
  const button = useRef<HTMLButtonElement>(null);
  const [place, setPlace] = useState<CSSProperties | null>(null);

  function close() {
    setPlace(null);
    button.current?.focus();
  }

  function onKeyDown(event: KeyboardEvent<HTMLElement>) {
    const buttons = [...event.currentTarget.querySelectorAll("button")];
    const at = buttons.indexOf(event.target as HTMLButtonElement);
    if (event.key === "ArrowDown") buttons[(at + 1) % buttons.length]?.focus();
    else if (event.key === "ArrowUp") buttons.at(at - 1)?.focus();
    else if (event.key === "Escape" || event.key === "Tab") close();
    else return;
    event.preventDefault();
  }

  return (
    <div className="menu">
      <button
        ref={button}
        type="button"
        className={className}
        disabled={disabled}
        aria-label={label}
        aria-haspopup="menu"
        aria-expanded={place !== null}
        onClick={(event) => setPlace(placeBeside(event.currentTarget, items.length))}
      >
        {face}
      </button>
      {place && <div className="menu-outside" onPointerDown={close} />}
      {place && (
        <div ref={focusFirst} role="menu" aria-label={label} className="popup" style={place} onKeyDown={onKeyDown}>
          {items.map(({ icon: Icon, text, choose }) => (
            <button
              key={text}
              type="button"
              role="menuitem"
              onClick={() => {
                close();
                choose();
              }}
            >
              <Icon size={15} /> {text}
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
