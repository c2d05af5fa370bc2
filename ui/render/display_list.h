#pragma once

#include <QPaintDevice>

#include <memory>

class QPainter;

namespace loewner {

/// Records paint commands, for replay on another thread. QPicture would compress every image on recording,
/// and rescale the text. A clip region is recorded as its bounding rectangle.
class DisplayList : public QPaintDevice {
public:
    explicit DisplayList(QSize size);
    ~DisplayList() override;

    void replay(QPainter& painter, QPointF origin) const;

    QPaintEngine* paintEngine() const override;

protected:
    int metric(PaintDeviceMetric metric) const override;

private:
    class Engine;

    QSize size_;
    std::unique_ptr<Engine> engine_;
};

} // namespace loewner
