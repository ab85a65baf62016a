// Lays out and paints a banner.
#include "views/widgets/banner.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QPushButton>

namespace howdah::views {
namespace {

constexpr int glyphWidth = 30;

QString glyphOfTone(Theme::Color tone) {
    switch (tone) {
    case Theme::Good:
        return "✔";
    case Theme::Warning:
        return "⚠";
    case Theme::Error:
        return "✖";
    default:
        return "•";
    }
}

} // namespace

Banner::Banner(const Theme& theme) : theme(theme), label(new QLabel), button(new QPushButton) {
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(glyphWidth, 6, 8, 6);
    layout->addWidget(label, 1);
    layout->addWidget(button);
    connect(button, &QPushButton::clicked, this, &Banner::buttonClicked);
    hide();
}

void Banner::say(Theme::Color newTone, const QString& sentence, const QString& buttonText) {
    constexpr int longest = 400;
    tone = newTone;
    label->setText(sentence.size() > longest ? sentence.left(longest) + "…" : sentence);
    button->setText(buttonText);
    button->setVisible(!buttonText.isEmpty());
    setAccessibleName(sentence);
    setHidden(sentence.isEmpty());
    update();
}

QString Banner::sentence() const {
    return label->text();
}

void Banner::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), theme.wash(tone, 0.13F));
    painter.setPen(theme.color(tone));
    painter.drawText(QRect(0, 0, glyphWidth, height()), Qt::AlignCenter, glyphOfTone(tone));
}

} // namespace howdah::views
