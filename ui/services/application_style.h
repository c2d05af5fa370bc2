#pragma once

#include "ui/render/theme.h"

namespace loewner {

/// Applies the theme's palette and fonts, and the style sheet, to every widget of the application.
void applyTheme(const Theme& theme);

} // namespace loewner
