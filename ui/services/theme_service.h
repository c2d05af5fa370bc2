#pragma once

#include "ui/render/theme.h"

#include <QObject>

namespace loewner {

/// Holds the current theme and applies it to the application's widgets.
class ThemeService : public QObject {
    Q_OBJECT

public:
    const Theme& getTheme() const { return theme_; }
    void setTheme(const Theme& theme);
    void setScale(double scale);
    /// Also stores the choice in the user's preferences.
    void setDarkMode(bool isDark);
    /// Applies the theme from the user's preferences.
    void restoreTheme();

signals:
    void themeChanged();

private:
    Theme theme_;
};

} // namespace loewner
