#pragma once

#include "core/base/parameter_values.h"

#include <QWidget>

class QFormLayout;
class QLineEdit;
class QSpinBox;

namespace loewner {

/// Edits PageOptions, and has presets for common page sizes.
class PageOptionsForm : public QWidget {
    Q_OBJECT

public:
    PageOptionsForm();

    /// Unvalidated. Includes the values that equal their defaults, and omits an automatic dimension.
    ParameterValues getParameters() const;

signals:
    void parametersChanged();

private:
    QLayout* createPresetButtons();
    /// A `value` of 0 marks an optional parameter, for which 0 means "automatic".
    QSpinBox* addSpinBox(const ParameterDescriptor& descriptor, int value, const QString& unit);

    QFormLayout* form_;
    QSpinBox* widthSpinBox_ = nullptr;
    QSpinBox* heightSpinBox_ = nullptr;
    QSpinBox* fontSizeSpinBox_ = nullptr;
    QSpinBox* dpiSpinBox_ = nullptr;
    QLineEdit* titleField_;
};

} // namespace loewner
