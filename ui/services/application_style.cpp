#include "ui/services/application_style.h"

#include "ui/render/text_fonts.h"

#include <QApplication>
#include <QDeadlineTimer>
#include <QPointer>
#include <QStyle>
#include <QToolTip>
#include <QWidget>

#include <array>

namespace loewner {
namespace {

/// Each $name is one of styleSheetColors.
constexpr auto styleSheetTemplate = R"(
    QMenuBar, QStatusBar, #sidePanel { background: $surface; }
    QStatusBar { color: $muted; border-top: 1px solid $border; }
    QStatusBar::item { border: none; }
    QMenuBar { border-bottom: 1px solid $border; }
    QSplitter::handle { background: $border; }
    QTabWidget::pane { border: none; border-top: 1px solid $border; top: -1px; }
    QTabBar::tab { padding: 6px 12px; color: $muted; border-bottom: 2px solid transparent; background: transparent; }
    QTabBar::tab:hover { color: $text; }
    QTabBar::tab:selected { color: $text; border-bottom-color: $accent; }
    QTabBar::tab:focus { background: $selection; }
    #views > QTabBar::tab { padding: 9px 15px; font-weight: 600; }
    QLineEdit { border: 1px solid $border; border-radius: 6px; padding: 5px 7px; background: $background; }
    QAbstractSpinBox QLineEdit, QComboBox QLineEdit, QTableWidget QLineEdit { border: none; padding: 0; }
    QPushButton { border: 1px solid $border; border-radius: 6px; padding: 5px 11px; background: $background; }
    QPushButton:default { border-color: $accent; }
    QToolButton { border: 1px solid transparent; border-radius: 5px; padding: 2px 5px; color: $accent; }
    QPushButton:hover, QToolButton:hover, QToolButton:checked { background: $selection; }
    QLineEdit:focus, QPushButton:focus, QToolButton:focus { border-color: $accent; }
    QPushButton:disabled, QToolButton:disabled { color: $border; }
    QCheckBox::indicator, QAbstractItemView::indicator { width: 12px; height: 12px; border: 1px solid $muted; border-radius: 3px; }
    QCheckBox::indicator:checked, QAbstractItemView::indicator:checked { background: #3a6fd8; border-color: #3a6fd8; image: url(:/tick.svg); }
    QToolButton::menu-indicator { image: none; }
    QTableView, QListWidget { border: none; background: transparent; selection-background-color: $selection; selection-color: $text; }
    QTableView::item { padding: 0 5px; border: none; }
    QTableView::item:selected { background: $selection; color: $text; }
    QAbstractScrollArea::corner { background: transparent; }
    QHeaderView { background: transparent; }
    QHeaderView::section { background: $background; color: $muted; border: none; border-bottom: 1px solid $border; padding: 3px 7px; }
    QScrollArea, QScrollArea > QWidget > QWidget { background: transparent; border: none; }
    QScrollBar { background: transparent; }
    QScrollBar:vertical { width: 10px; }
    QScrollBar:horizontal { height: 10px; }
    QScrollBar::handle { background: $border; border-radius: 3px; margin: 2px; min-height: 24px; min-width: 6px; }
    QScrollBar::add-line, QScrollBar::sub-line { height: 0; width: 0; }
    QScrollBar::add-page, QScrollBar::sub-page { background: transparent; }
    QProgressBar { border: none; background: $border; border-radius: 3px; max-height: 6px; }
    QProgressBar::chunk { background: $accent; border-radius: 3px; }
    [kind="muted"] { color: $muted; }
    [kind="heading"] { color: $muted; font-weight: 600; }
    [kind="warning"] { color: $warning; }
    [kind="formula"] { background: $background; border: 1px solid $border; border-radius: 6px; padding: 8px; }
    [kind="chip"] { background: $surface; border: 1px solid $border; border-radius: 7px; }
    [kind="chip"] #word { color: $text; font-weight: 600; }
    [kind="chip"] QToolButton, [kind="bare_chip"] QToolButton { padding: 1px 1px; }
    [kind="chip"] #function_word, [kind="bare_chip"] #function_word { color: $text; }
    [kind="chip"] #negate, [kind="chip"] #general, [kind="chip"] #specific { max-width: 13px; }
    [kind="chip"] [effect="entailed"] { color: $success; border-color: $success; }
    [kind="chip"] [effect="unproved"] { color: $muted; }
    [kind="chip"] #negate:checked { color: $background; background: $negative; }
    [kind="notification"] { background: $selection; }
    [kind="error"] { background: $error-background; }
    [severity] { background: $surface; border-radius: 4px; border-left: 4px solid $muted; }
    [severity="success"] { border-left-color: $success; }
    [severity="warning"] { border-left-color: $warning; }
    [severity="failure"] { border-left-color: $negative; }
)";

/// Replacing a style sheet takes many frames, so the sheet is constant and reads its colours from the
/// palette. Colours that have no role in Qt occupy roles that no widget of this program uses.
struct StyleSheetColor {
    const char* placeholder;
    const char* paletteRoleName;
    QPalette::ColorRole paletteRole;
    ColorSpec color;
};

constexpr auto styleSheetColors = std::to_array<StyleSheetColor>({
    {"$background", "base", QPalette::Base, {ColorSpec::Background}},
    {"$surface", "button", QPalette::Button, {ColorSpec::Surface}},
    {"$text", "text", QPalette::Text, {ColorSpec::Text}},
    {"$accent", "highlight", QPalette::Highlight, {ColorSpec::Accent}},
    {"$muted", "dark", QPalette::Dark, {ColorSpec::Muted}},
    {"$border", "mid", QPalette::Mid, {ColorSpec::Border}},
    {"$selection", "midlight", QPalette::Midlight, {ColorSpec::Accent, 0, 0.14}},
    {"$success", "link-visited", QPalette::LinkVisited, {ColorSpec::Success}},
    {"$warning", "shadow", QPalette::Shadow, {ColorSpec::Warning}},
    {"$negative", "bright-text", QPalette::BrightText, {ColorSpec::Negative}},
    {"$error-background", "alternate-base", QPalette::AlternateBase, {ColorSpec::Negative, 0, 0.16}},
});

void installStyleSheet() {
    QString styleSheet = styleSheetTemplate;
    for (const StyleSheetColor& entry : styleSheetColors) {
        styleSheet.replace(entry.placeholder, QString("palette(%1)").arg(entry.paletteRoleName));
    }
    QApplication::setStyle("Fusion");
    qApp->setStyleSheet(styleSheet);
}

QPalette createApplicationPalette(const Theme& theme) {
    const auto getColor = [&](ColorSpec::ColorRole role) { return theme.getColor({role}); };
    QPalette palette(getColor(ColorSpec::Surface), getColor(ColorSpec::Background));
    for (const StyleSheetColor& entry : styleSheetColors) {
        palette.setColor(entry.paletteRole, theme.getColor(entry.color));
    }
    for (const QPalette::ColorRole role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, getColor(ColorSpec::Text));
        palette.setColor(QPalette::Disabled, role, getColor(ColorSpec::Muted));
    }
    palette.setColor(QPalette::ToolTipBase, getColor(ColorSpec::Surface));
    palette.setColor(QPalette::PlaceholderText, getColor(ColorSpec::Muted));
    palette.setColor(QPalette::HighlightedText, getColor(ColorSpec::Background));
    palette.setColor(QPalette::Link, getColor(ColorSpec::Accent));
    return palette;
}

/// Qt's internal children, such as a tab bar, copy their parent's font, and so must be polished after it.
bool isQtInternalChild(const QWidget* widget) {
    return widget->parentWidget() && widget->objectName().startsWith("qt_");
}

void repolishWidget(QWidget* widget) {
    widget->style()->polish(widget);
    QEvent styleChange(QEvent::StyleChange);
    QApplication::sendEvent(widget, &styleChange);
    for (QWidget* child : widget->findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        if (isQtInternalChild(child)) {
            repolishWidget(child);
        }
    }
}

/// Repolishes hidden widgets, about 90% of all, between frames or when they are shown, whichever comes first.
/// Deletes itself when none is pending.
class DeferredStyleUpdater : public QObject {
public:
    DeferredStyleUpdater() : QObject(qApp) { startTimer(2 * timeSliceMs); }

    void addWidget(QWidget* widget) {
        pendingWidgets_.append(widget);
        widget->installEventFilter(this);
    }

    bool eventFilter(QObject* watched, QEvent* event) override {
        if (event->type() == QEvent::Show && pendingWidgets_.removeOne(watched)) {
            repolishWidget(static_cast<QWidget*>(watched));
        }
        return false;
    }

protected:
    void timerEvent(QTimerEvent*) override {
        const QDeadlineTimer deadline(timeSliceMs);
        while (!pendingWidgets_.isEmpty() && !deadline.hasExpired()) {
            if (const QPointer widget = pendingWidgets_.takeLast()) {
                repolishWidget(widget);
            }
        }
        if (pendingWidgets_.isEmpty()) {
            deleteLater();
        }
    }

private:
    static constexpr int timeSliceMs = 5;

    QList<QPointer<QWidget>> pendingWidgets_;
};

} // namespace

void applyTheme(const Theme& theme) {
    if (qApp->styleSheet().isEmpty()) {
        installStyleSheet();
    }
    QApplication::setPalette(createApplicationPalette(theme));
    QToolTip::setPalette(QApplication::palette());
    QApplication::setFont(enableShaping(theme.getFont()));
    QApplication::setFont(enableShaping(theme.getFont(1.28, true)), "loewner::HeadingLabel");
    QApplication::setFont(enableShaping(theme.getFont(0.8)), "loewner::CaptionLabel");
    auto* deferredUpdater = new DeferredStyleUpdater;
    for (QWidget* widget : QApplication::allWidgets()) {
        if (isQtInternalChild(widget)) {
            continue;
        }
        if (widget->isVisible()) {
            repolishWidget(widget);
        } else {
            deferredUpdater->addWidget(widget);
        }
    }
}

} // namespace loewner
