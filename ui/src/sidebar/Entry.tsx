import { Ellipsis, LoaderCircle, Pencil, Trash2 } from "lucide-react";
import { useState } from "react";
import { focus } from "../parts/focus";
import { Menu } from "../parts/Menu";

interface Props {
  name: string;
  current: boolean;
  busy?: boolean;
  onOpen: () => void;
  onRename: (name: string) => void;
  onTrash: () => void;
}

/** An analysis or a chat in the sidebar. */
export function Entry({ name, current, busy, onOpen, onRename, onTrash }: Props) {
  const [renaming, setRenaming] = useState(false);
  if (renaming) {
    return (
      <input
        ref={focus}
        className="entry-name"
        aria-label={`New name for ${name}`}
        defaultValue={name}
        onKeyDown={({ key, currentTarget: field, nativeEvent }) => {
          if (nativeEvent.isComposing) return;
          if (key === "Escape") field.value = name;
          if (key === "Escape" || key === "Enter") field.blur();
        }}
        onBlur={({ target }) => {
          setRenaming(false);
          const typed = target.value.trim();
          if (typed && typed !== name) onRename(typed);
        }}
      />
    );
  }
  return (
    <div className="entry">
      <button type="button" aria-current={current} title={name} onClick={onOpen}>
        <span className="one-line">{name}</span>
        {busy && <LoaderCircle size={13} className="spinner" aria-label="Working" />}
      </button>
      <Menu
        label={`More for ${name}`}
        face={<Ellipsis size={16} />}
        className="icon-button quiet"
        items={[
          { icon: Pencil, text: "Rename", choose: () => setRenaming(true) },
          { icon: Trash2, text: "Move to the trash", choose: onTrash },
        ]}
      />
    </div>
  );
}
