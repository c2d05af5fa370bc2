#pragma once

#include "ui/views/view.h"

namespace loewner {

/// The value of PageSettings::pageKey for the power page.
constexpr const char* powerPageKey = "power";

/// k_E against the tensor power, in both directions.
View* createPowerPage(WindowContext& context);

/// The Compare tab's power slider. Moving it opens the power page, since the others show only power 1.
QWidget* createPowerControl(WindowContext& context);

} // namespace loewner
