<?php
// Runs the PHP on standard input against stand-ins for WordPress and WooCommerce.
// Prices are entered without tax, and shown with 19%.

set_error_handler(fn ($level, $message) => throw new ErrorException($message));

class Product
{
    public function __construct(private array $values)
    {
    }

    public function __call($method, $arguments)
    {
        return $this->values[$method];
    }

    public function get_global_unique_id($context = 'view')
    {
        return $this->values['gtin'];
    }
}

function wc_get_product($id)
{
    $variation = fn ($size, $price, $gtin, $stock) => [
        'get_name' => "Mug - $size", 'get_sku' => "MUG-$size", 'gtin' => $gtin, 'get_price' => $price,
        'get_stock_status' => $stock, 'get_status' => 'publish',
        'get_permalink' => "https://shop.example/products/mug?attribute_size=$size",
    ];
    return new Product([
        1 => [
            'get_id' => 1, 'get_name' => 'Salt &amp; pepper 5" mug', 'get_sku' => 'MUG', 'get_image_id' => 9,
            'get_description' => "<p>Thrown by hand from stoneware,\nand glazed twice. Safe in the dishwasher.</p>",
            'get_permalink' => 'https://shop.example/products/mug', 'has_child' => true, 'get_children' => [2, 3],
            'get_rating_count' => 4, 'get_average_rating' => '4.50',
        ],
        2 => $variation('small', '10', '4006381333931', 'instock'),
        3 => $variation('large', '13', '', 'outofstock'),
    ][$id]);
}

$actions = [];
function add_action($hook, $callback) { $GLOBALS['actions'][$hook][] = $callback; }
function add_filter($hook, $callback) {}
function is_product() { return true; }
function post_password_required() { return false; }
function get_queried_object_id() { return 1; }
function get_the_terms($id, $taxonomy) { return [(object) ['name' => ['product_brand' => 'Fernwood', 'product_cat' => 'Mugs'][$taxonomy]]]; }
function wp_strip_all_tags($html) { return trim(strip_tags($html)); }
function strip_shortcodes($html) { return $html; }
function wp_get_attachment_url($id) { return 'https://shop.example/mug.jpg'; }
function wp_json_encode($value, $flags) { return json_encode($value, $flags); }
function home_url($path) { return "https://shop.example$path"; }
function esc_url($url) { return htmlspecialchars($url); }
function wc_get_price_to_display($product) { return $product->get_price() * 1.19; }
function wc_get_price_decimals() { return 2; }
function wc_format_decimal($number, $decimals) { return number_format($number, $decimals, '.', ''); }
function wc_review_ratings_enabled() { return true; }
function get_woocommerce_currency() { return 'EUR'; }

eval('?>' . stream_get_contents(STDIN));
foreach ($actions['wp_head'] ?? [] as $callback) {
    $callback();
}
