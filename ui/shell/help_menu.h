#pragma once

#include <QMenu>

namespace loewner {

QMenu* createHelpMenu(QWidget* window);

} // namespace loewner
