#include "ui/services/theme_service.h"

#include "ui/services/application_style.h"

#include <QSettings>

namespace loewner {
namespace {

constexpr auto darkModePreferenceKey = "dark";

} // namespace

void ThemeService::setTheme(const Theme& theme) {
    theme_ = theme;
    applyTheme(theme_);
    emit themeChanged();
}

void ThemeService::setScale(double scale) {
    setTheme({.isDark = theme_.isDark, .scale = scale});
}

void ThemeService::setDarkMode(bool isDark) {
    QSettings().setValue(darkModePreferenceKey, isDark);
    setTheme({.isDark = isDark, .scale = theme_.scale});
}

void ThemeService::restoreTheme() {
    setTheme({.isDark = QSettings().value(darkModePreferenceKey).toBool()});
}

} // namespace loewner
