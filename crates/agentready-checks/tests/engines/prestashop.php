<?php
// Renders the Smarty template on standard input with sample values, escaping by default as PrestaShop does.

require 'smarty4/bootstrap.php';

$smarty = new Smarty();
$smarty->setCompileDir(sys_get_temp_dir());
$smarty->escape_html = true;
$smarty->registerPlugin('modifier', 'json_encode', 'json_encode');
$smarty->assign([
    'currency' => ['iso_code' => 'EUR'],
    'urls' => ['pages' => ['search' => 'https://shop.example/search']],
    'product' => [
        'name' => 'Salt & pepper 5" mug', 'url' => 'https://shop.example/products/mug',
        'description' => "<p>Thrown by hand from stoneware,\nand glazed twice. Safe in the dishwasher.</p>",
        'description_short' => '', 'category_name' => 'Mugs', 'manufacturer_name' => 'Fernwood',
        'reference_to_display' => 'MUG-S', 'ean13' => '', 'upc' => '', 'mpn' => '',
        'attributes' => [1 => ['name' => 'Small', 'ean13' => '4006381333931', 'upc' => '', 'mpn' => '']],
        'cover' => ['large' => ['url' => 'https://shop.example/mug.jpg']],
        'productComments' => ['averageRating' => 4.5, 'nbComments' => 4],
        'show_price' => true, 'price_amount' => 11.9, 'seo_availability' => 'https://schema.org/InStock',
    ],
]);
$smarty->display('eval:' . stream_get_contents(STDIN));
