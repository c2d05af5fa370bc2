#pragma once

#include <QDialog>

namespace loewner {

/// Displays the pages of docs/, which are compiled in as resources. The dialog deletes itself when it closes.
QDialog* createManualDialog(QWidget* window);

/// The URL fragment that links to `heading`.
QString formatHeadingAnchor(const QString& heading);

} // namespace loewner
