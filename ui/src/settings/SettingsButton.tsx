import { Settings } from "lucide-react";
import { useState } from "react";
import { Dialog } from "../parts/Dialog";
import { Segments } from "../parts/Segments";
import { THEMES, usePlace } from "../state/place";

export function SettingsButton() {
  const [open, setOpen] = useState(false);
  const theme = usePlace((place) => place.theme);
  return (
    <>
      <button type="button" className="quiet sidebar-action" onClick={() => setOpen(true)}>
        <Settings size={16} /> Settings
      </button>
      {open && (
        <Dialog title="Settings" onClose={() => setOpen(false)}>
          <Segments
            label="Appearance"
            choices={THEMES}
            chosen={theme}
            onChoose={(theme) => usePlace.setState({ theme })}
          />
        </Dialog>
      )}
    </>
  );
}
