#pragma once

#include "core/base/parameter_values.h"

#include <QObject>

#include <memory>

namespace loewner {

class ModelLoader;
class SharedComparison;

/// Keeps the most recent comparison, so that a view and its pages compute it once.
class ComparisonCache : public QObject {
    Q_OBJECT

public:
    explicit ComparisonCache(const ModelLoader& modelLoader);

    /// Returns the same object while the model, PhraseSettings, SenseSettings and CompositionOptions are
    /// unchanged. Requires a loaded model. Parses nothing, so invalid settings throw only in the job that
    /// uses the result.
    std::shared_ptr<const SharedComparison> getComparison(const ParameterValues& viewSettings);

private:
    const ModelLoader& modelLoader_;
    std::shared_ptr<const SharedComparison> comparison_;
};

} // namespace loewner
