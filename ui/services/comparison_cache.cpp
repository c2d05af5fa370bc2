#include "ui/services/comparison_cache.h"

#include "core/semantics/composition_options.h"
#include "ui/services/model_loader.h"
#include "ui/services/shared_comparison.h"
#include "ui/services/view_settings.h"

namespace loewner {

ComparisonCache::ComparisonCache(const ModelLoader& modelLoader) : modelLoader_(modelLoader) {
    // The comparison would otherwise keep a replaced model in memory.
    connect(&modelLoader, &ModelLoader::modelChanged, this, [this] { comparison_.reset(); });
}

std::shared_ptr<const SharedComparison> ComparisonCache::getComparison(const ParameterValues& viewSettings) {
    const ModelPtr& model = modelLoader_.getModel();
    ParameterValues settings =
        viewSettings.select(getDescriptors<PhraseSettings, SenseSettings, CompositionOptions>());
    if (!comparison_ || !comparison_->hasInputs(model, settings)) {
        comparison_ = std::make_shared<const SharedComparison>(model, std::move(settings));
    }
    return comparison_;
}

} // namespace loewner
