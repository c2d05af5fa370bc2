#pragma once

#include "core/base/random.h"
#include "tests/gui_support/window_driver.h"

#include <QTimer>

class QFileDialog;

namespace loewner {

/// Performs random actions on a window without waiting for their results. A timer answers modal dialogs and
/// menus. It uses no network, and accesses no file outside its temporary directory.
class RandomActionGenerator {
public:
    RandomActionGenerator(WindowDriver& driver, std::uint32_t seed);

    void performAction();
    /// Closes every top-level widget except the main window.
    void closeDialogs();
    /// WordNet with few vectors of few dimensions, for which every view computes quickly.
    const ModelConfig& getSmallVectorsConfig() const { return smallVectorsConfig_; }

private:
    /// A visible, enabled widget in the active modal dialog or else the main window. Null if there is none.
    template <typename Widget>
    Widget* drawWidget();
    void enterText();
    void pressKey();
    void clickButton();
    void clickPosition();
    void triggerMenuAction();
    void exportFigure();
    void answerModalWidget();
    void answerFileDialog(QFileDialog* dialog);

    WindowDriver& driver_;
    Random random_;
    TemporaryDirectory temporaryDirectory_;
    ModelConfig smallVectorsConfig_;
    std::vector<ModelConfig> modelConfigs_;
    QTimer answerTimer_;
};

} // namespace loewner
