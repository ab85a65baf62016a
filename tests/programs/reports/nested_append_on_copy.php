<?php // Appending inside a copied array changes only the copy
$template = ['to' => ["ops$argc"], 'cc' => []];
$messages = [];
for ($k = 0; $k < 2; $k++) {
    $message = $template;
    $message['to'][] = "team$k";
    $message['cc'][] = "lead$k";
    $messages[] = $message;
}
echo json_encode($messages), "\n", json_encode($template), "\n";
