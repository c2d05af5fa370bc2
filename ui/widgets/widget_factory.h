#pragma once

// Factories for layouts and basic widgets, which let a constructor declare its widget tree in one expression.

#include <QBoxLayout>
#include <QLabel>

#include <format>
#include <functional>

class QAbstractButton;
class QMenu;

namespace loewner {

/// A widget, a layout, or, if default-constructed, a stretchable space.
struct LayoutItem {
    LayoutItem() = default;
    LayoutItem(QWidget* widget, int stretch = 0) : widget(widget), stretch(stretch) {}
    LayoutItem(QLayout* layout, int stretch = 0) : layout(layout), stretch(stretch) {}

    QWidget* widget = nullptr;
    QLayout* layout = nullptr;
    int stretch = 1;
};

QBoxLayout* createRow(std::initializer_list<LayoutItem> items, int margin = 0);
QBoxLayout* createColumn(std::initializer_list<LayoutItem> items, int margin = 0);
QWidget* createContainer(QLayout* layout);

enum class LabelStyle { Normal, Muted, Heading, Warning, Formula };

/// The text format is always plain, because labels display user input.
QLabel* createLabel(const QString& text = "", LabelStyle style = LabelStyle::Normal);
/// A label with word wrap and selectable text.
QLabel* createParagraph(const QString& text = "", LabelStyle style = LabelStyle::Normal);
void setLabelStyle(QLabel* label, LabelStyle style);

/// A paragraph in a large font. The application style assigns the font by class name.
class HeadingLabel : public QLabel {
    Q_OBJECT

public:
    HeadingLabel();
};

/// A muted label in a small font. The application style assigns the font by class name.
class CaptionLabel : public QLabel {
    Q_OBJECT

public:
    explicit CaptionLabel(const QString& text);
};

QAbstractButton* createButton(const QString& text, std::function<void()> onClicked);
/// A flat button. `tooltip` is also its accessible name.
QAbstractButton* createToolButton(const QString& text, const QString& tooltip,
                                  std::function<void()> onClicked);

/// A menu that deletes itself when it closes.
QMenu* createPopupMenu(QWidget* parent);

/// Sets a property that the style sheet selects on, and repolishes the widget.
void setStyleProperty(QWidget* widget, const char* property, const char* value);

/// Doubles each &, which menus and buttons would otherwise read as a mnemonic marker.
QString escapeMnemonics(std::string_view text);

/// Opens a save dialog, and appends the selected filter's suffix to a name that has none. Returns an empty
/// path if the user cancels.
std::string promptForSavePath(QWidget* parent, const QString& title, const QString& suggestedName,
                              const QString& filters);

/// The file dialog filters for a registry of formats that are named by suffix.
template <typename FormatRegistry>
QString formatFileFilters(const FormatRegistry& registry) {
    QStringList filters;
    for (const auto& format : registry.getEntries()) {
        filters.append(QString::fromStdString(std::format("{} (*.{})", format->title, format->name)));
    }
    return filters.join(";;");
}

} // namespace loewner
