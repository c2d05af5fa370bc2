#include "ui/shell/help_menu.h"

#include "ui/shell/manual.h"

#include <QMessageBox>

namespace loewner {

QMenu* createHelpMenu(QWidget* window) {
    auto* menu = new QMenu("&Help", window);
    menu->addAction("&Manual", QKeySequence::HelpContents, window,
                    [window] { createManualDialog(window)->show(); });
    menu->addAction("&About", window, [window] {
        QMessageBox::about(window, "About Loewner",
                           "Loewner " LOEWNER_VERSION "\n\n"
                           "A workbench for words as positive operators, after Martha Lewis, "
                           "Compositional Hyponymy with Positive Operators (RANLP 2019).\n\n"
                           "WordNet is by Princeton University. "
                           "This program is free software under the GNU GPL, version 3 or later.");
    });
    return menu;
}

} // namespace loewner
