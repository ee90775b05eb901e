//! Prints the page, whose print styles keep only the card.

use tauri::WebviewWindow;
use workings_guide::Problem;

use crate::commands::failed;

/// Asks where, and writes the PDF there. Returns the path, unless the user cancelled.
#[cfg(target_os = "linux")]
#[tauri::command]
pub async fn save_pdf(window: WebviewWindow, name: String) -> Result<Option<std::path::PathBuf>, Problem> {
    use gtk::Unit::Mm;
    use webkit2gtk::{PrintOperation, PrintOperationExt};

    /// As in `print.css`, whose margins WebKit counts but does not leave.
    const MARGIN: f64 = 16.0;

    let Some(path) = crate::dialogs::choose_place(window.clone(), name).await? else { return Ok(None) };
    let file = gtk::glib::filename_to_uri(&path, None).map_err(failed)?.to_string();
    let (ended, mut outcome) = tauri::async_runtime::channel(2);
    let print = move |webview: tauri::webview::PlatformWebview| {
        let settings = gtk::PrintSettings::new();
        // GTK finds its file printer by its translated name.
        settings.set_printer(&gtk::glib::dgettext(Some("gtk30"), "Print to File"));
        settings.set(gtk::PRINT_SETTINGS_OUTPUT_FILE_FORMAT, Some("pdf"));
        settings.set(gtk::PRINT_SETTINGS_OUTPUT_URI, Some(&file));
        let page = gtk::PageSetup::new();
        page.set_top_margin(MARGIN, Mm);
        page.set_bottom_margin(MARGIN, Mm);
        page.set_left_margin(MARGIN, Mm);
        page.set_right_margin(MARGIN, Mm);
        let operation =
            PrintOperation::builder().web_view(&webview.inner()).print_settings(&settings).page_setup(&page).build();
        // A failure is followed by `finished` too, so the first to arrive is the outcome.
        let ended_badly = ended.clone();
        operation.connect_failed(move |_, cause| drop(ended_badly.try_send(Err(cause.to_string()))));
        operation.connect_finished(move |_| drop(ended.try_send(Ok(()))));
        operation.print();
    };
    window.with_webview(print).map_err(failed)?;
    let outcome = outcome.recv().await.unwrap_or_else(|| Err("printing ended early".into()));
    outcome.map_err(|cause| crate::dialogs::not_saved(&path, cause))?;
    Ok(Some(path))
}

/// Here the web view prints only through the system's dialog, which can save a PDF.
#[cfg(not(target_os = "linux"))]
#[tauri::command]
pub fn save_pdf(window: WebviewWindow) -> Result<(), Problem> {
    window.print().map_err(failed)
}
